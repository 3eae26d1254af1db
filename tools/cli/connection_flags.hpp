// What every subcommand that serves, calls or vouches for a server has to be told: the key, and addresses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/result.hpp"
#include "protocol/netcode/address.hpp"
#include "protocol/netcode/key.hpp"
#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {

constexpr const char* default_server_address = "127.0.0.1:7717";
constexpr const char* default_http_address = "127.0.0.1:7718";

/// `--key-file`, or STOCKSTILL_KEY_FILE.
class KeyFlag {
public:
    Flag flag();
    /// The development key, if no file was named.
    Result<netcode::Key> load() const;

private:
    std::string path_;
};

Flag token_lifetime_flag(std::int64_t& lifetime_s);

/// The error names the flag.
Result<netcode::Address> address_flag(std::string_view flag_name, std::string_view text);
/// Each text may hold several with commas between, which is how an environment variable gives a list.
Result<std::vector<netcode::Address>> address_flags(std::string_view flag_name, const std::vector<std::string>& texts);

}  // namespace stockstill::cli
