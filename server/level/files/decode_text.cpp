// Turns a text file's bytes into UTF-8. Written out here because iconv's tables are missing from small containers.
#include <algorithm>
#include <string>

#include "protocol/base/unicode.hpp"
#include "server/level/files/text.hpp"

namespace stockstill::level {
namespace {

using namespace std::string_view_literals;

struct WideEncoding {
    std::size_t unit_bytes = 2;
    bool is_big_endian = false;
};

/// By the byte-order mark, or else by the zeros round a first character that is ASCII.
std::optional<WideEncoding> wide_encoding_of(std::string_view saved) {
    if (saved.starts_with("\xFF\xFE\0\0"sv)) return WideEncoding{4, false};
    if (saved.starts_with("\0\0\xFE\xFF"sv)) return WideEncoding{4, true};
    if (saved.starts_with("\xFF\xFE")) return WideEncoding{2, false};
    if (saved.starts_with("\xFE\xFF")) return WideEncoding{2, true};
    if (saved.size() >= 2 && (saved[0] == 0) != (saved[1] == 0)) return WideEncoding{2, saved[0] == 0};
    return std::nullopt;
}

std::string from_wide(std::string_view saved, WideEncoding encoding) {
    const auto unit_at = [&](std::size_t at) {
        char32_t unit = 0;
        for (std::size_t byte = 0; byte < encoding.unit_bytes && at + byte < saved.size(); ++byte) {
            const std::size_t place = encoding.is_big_endian ? encoding.unit_bytes - 1 - byte : byte;
            unit |= char32_t{static_cast<unsigned char>(saved[at + byte])} << (8 * place);
        }
        return unit;
    };
    std::string text;
    for (std::size_t at = 0; at < saved.size(); at += encoding.unit_bytes) {
        char32_t code = unit_at(at);
        if (const char32_t next = unit_at(at + encoding.unit_bytes); code >> 10U == 0x36 && next >> 10U == 0x37) {
            code = 0x10000 + ((code & 0x3FFU) << 10U | (next & 0x3FFU));
            at += encoding.unit_bytes;
        }
        append_character(text, code);
    }
    return text;
}

char32_t from_windows_1252(unsigned char byte) {
    constexpr std::u32string_view from_0x80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(from_0x80.size() == 32);
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

/// Byte by byte, so that one pasted line in the old encoding does not spoil the rest.
std::string from_narrow(std::string_view saved) {
    if (std::ranges::all_of(saved, [](unsigned char byte) { return byte < 0x80; })) return std::string(saved);
    std::string text;
    text.reserve(saved.size());
    while (!saved.empty()) {
        const auto byte = static_cast<unsigned char>(saved.front());
        append_character(text, take_character(saved).value_or(from_windows_1252(byte)));
    }
    return text;
}

void unify_line_ends(std::string& text) {
    std::size_t kept = 0;
    char previous = 0;
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') text[kept++] = letter == '\r' ? '\n' : letter;
        previous = letter;
    }
    text.resize(kept);
}

}  // namespace

std::string decode_text(std::string_view saved) {
    const auto wide = wide_encoding_of(saved);
    std::string text = wide ? from_wide(saved, *wide) : from_narrow(saved);

    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string_view content = text;
    while (content.starts_with(byte_order_mark)) content.remove_prefix(byte_order_mark.size());
    text.erase(0, text.size() - content.size());
    if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark that Windows' `copy` appends
    if (text.find('\r') != std::string::npos) unify_line_ends(text);
    return text;
}

}  // namespace stockstill::level
