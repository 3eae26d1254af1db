// Text as people's editors save it, and as messages show it. All of it is UTF-8 once decoded.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/base/bytes.hpp"

namespace stockstill::level {

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline ByteView as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Gives UTF-8 with no byte-order mark and "\n" for every line end. Reads UTF-8, UTF-16, UTF-32 and, failing those,
/// Windows-1252.
std::string decode_text(std::string_view saved);

/// Escapes all that `is_printable` objects to.
std::string printable(std::string_view text);
/// In quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

std::string_view trimmed(std::string_view text);
/// These also treat "é" alike whether it is one character or two.
std::string lower_case(std::string_view text);
bool same_ignoring_case(std::string_view a, std::string_view b);
/// In a pattern `*` stands for any run of characters and `?` for one. Case is ignored.
bool matches_pattern(std::string_view pattern, std::string_view text);

/// All of the text must be the number. It may be infinite or NaN.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// `; did you mean "x"?` for the nearest of `known`, or nothing if none is near.
std::string suggestion(std::string_view typed, std::span<const std::string_view> known);
/// `"a", "b" or "c"`.
std::string list_of(std::span<const std::string_view> choices);

}  // namespace stockstill::level
