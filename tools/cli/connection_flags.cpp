#include "tools/cli/connection_flags.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <sstream>

#include <fmt/format.h>

namespace stockstill::cli {

Flag KeyFlag::flag() {
    return {.usage = "--key-file FILE",
            .help = "The server's key, from `stockstill keygen`. Without one, the development key is used",
            .value = &path_,
            .variable = "STOCKSTILL_KEY_FILE"};
}

Result<netcode::Key> KeyFlag::load() const {
    if (path_.empty()) return netcode::development_key();
    // It may be a pipe from a secret store, so it is read up to a limit and never measured.
    std::FILE* file = std::fopen(path_.c_str(), "rb");
    std::array<char, 1024> text{};
    const std::size_t size = file ? std::fread(text.data(), 1, text.size(), file) : 0;
    const bool failed = !file || std::ferror(file) != 0;
    const std::string cause = std::strerror(errno);
    if (file) std::fclose(file);

    if (failed && netcode::parse_key(path_)) return Error{"--key-file takes the name of a file, not the key itself"};
    if (failed) return Error{fmt::format("{}: cannot read the key: {}", path_, cause)};
    Result<netcode::Key> key = netcode::parse_key({text.data(), size});
    if (!key) return Error{fmt::format("{}: {}", path_, key.error().message)};
    return key;
}

Flag token_lifetime_flag(std::int64_t& lifetime_s) {
    return {.usage = "--token-lifetime-s N",
            .help = "How long a token can be used for. The server and whatever issues its tokens must agree",
            .value = &lifetime_s,
            .range = {{1, 86'400}},
            .variable = "STOCKSTILL_TOKEN_LIFETIME_S"};
}

Result<netcode::Address> address_flag(std::string_view flag_name, std::string_view text) {
    Result<netcode::Address> address = netcode::parse_address(text);
    if (!address) return Error{fmt::format("{}: {}", flag_name, address.error().message)};
    return address;
}

Result<std::vector<netcode::Address>> address_flags(std::string_view flag_name, const std::vector<std::string>& texts) {
    std::vector<netcode::Address> addresses;
    for (const std::string& text : texts) {
        std::istringstream list(text);
        for (std::string item; std::getline(list >> std::ws, item, ',');) {
            const Result<netcode::Address> address = address_flag(flag_name, item);
            if (!address) return address.error();
            if (is_wildcard(*address) || address->port == 0) {
                return Error{fmt::format("{}: no client can call {}", flag_name, item)};
            }
            addresses.push_back(*address);
        }
    }
    return addresses;
}

}  // namespace stockstill::cli
