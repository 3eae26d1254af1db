#include "protocol/netcode/key.hpp"

#include <algorithm>

#include <sodium.h>

#include "protocol/netcode/crypto.hpp"

namespace stockstill::netcode {
namespace {

/// Zeros go too, which is all it takes to read the UTF-16 that PowerShell's `>` writes.
std::string without_padding(std::string_view text) {
    using namespace std::string_view_literals;
    for (const std::string_view mark : {"\xEF\xBB\xBF"sv, "\xFF\xFE"sv, "\xFE\xFF"sv}) {
        if (text.starts_with(mark)) text.remove_prefix(mark.size());
    }
    std::string kept(text);
    std::erase_if(kept, [](char letter) { return " \t\r\n\0"sv.find(letter) != std::string_view::npos; });
    return kept;
}

}  // namespace

Key development_key() {
    constexpr std::string_view text = "stockstill-development-key-00000";
    static_assert(text.size() == Key().size());
    Key key{};
    std::ranges::copy(text, key.begin());
    return key;
}

Key generate_key() {
    Key key{};
    fill_random(key);
    return key;
}

Result<Key> parse_key(std::string_view text) {
    const std::string digits = without_padding(text);
    Key key{};
    if (digits.size() == 2 * key.size() &&
        sodium_hex2bin(key.data(), key.size(), digits.data(), digits.size(), nullptr, nullptr, nullptr) == 0) {
        return key;
    }
    const Result<Bytes> bytes = from_base64(digits);
    if (!bytes || bytes->size() != key.size()) {
        return Error{"this is not a key: a key is 32 bytes in base64 or hexadecimal, as `stockstill keygen` writes"};
    }
    std::ranges::copy(*bytes, key.begin());
    return key;
}

std::string to_base64(ByteView bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

Result<Bytes> from_base64(std::string_view text) {
    const std::string digits = without_padding(text);
    Bytes bytes(digits.size() + 1);
    std::size_t size = 0;
    if (sodium_base642bin(bytes.data(), bytes.size(), digits.data(), digits.size(), nullptr, &size, nullptr,
                          sodium_base64_VARIANT_ORIGINAL) != 0) {
        return Error{"the text is not base64"};
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace stockstill::netcode
