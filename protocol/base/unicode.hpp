// Reads and writes UTF-8, and says what a name may be made of.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace stockstill {

constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_character(char32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

/// Removes the first character of `text`, which must not be empty. If it is malformed, removes one byte.
inline std::optional<char32_t> take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;

    const std::size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC0 || lead > 0xF4 || text.size() < more) return std::nullopt;
    char32_t code = lead & (0x3FU >> more);
    for (const char next : text.substr(0, more)) {
        if ((next & 0xC0) != 0x80) return std::nullopt;
        code = code << 6U | (next & 0x3F);
    }
    constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
    if (code < least[more] || !is_character(code)) return std::nullopt;
    text.remove_prefix(more);
    return code;
}

inline void append_character(std::string& text, char32_t code) {
    if (!is_character(code)) code = replacement_character;
    const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(lead[more] | code >> (6 * more));
    for (unsigned left = more; left-- > 0;) text += static_cast<char>(0x80U | (code >> (6 * left) & 0x3FU));
}

/// Neither malformed nor a control.
constexpr bool is_printable(std::optional<char32_t> code) {
    return code && *code >= 0x20 && (*code < 0x7F || *code >= 0xA0) && *code != 0xFFFE && *code != 0xFFFF;
}

inline bool is_printable(std::string_view text) {
    while (!text.empty()) {
        if (!is_printable(take_character(text))) return false;
    }
    return true;
}

}  // namespace stockstill
