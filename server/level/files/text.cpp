#include "server/level/files/text.hpp"

#include <algorithm>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cwctype>
#include <memory>
#include <numeric>
#include <vector>

#include <fmt/format.h>

#include "protocol/base/unicode.hpp"
#include "server/level/files/accents.hpp"

namespace stockstill::level {
namespace {

constexpr std::size_t max_shown_bytes = 120;

char32_t lower_case_of(char32_t code) {
    if (code < 0x80) return code >= 'A' && code <= 'Z' ? code + ('a' - 'A') : code;
    // Not the user's locale: a world must mean the same everywhere.
    static const auto unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return unicode != nullptr ? towlower_l(code, unicode) : code;
}

char32_t take_lower_case(std::string_view& text) {
    const char32_t letter = lower_case_of(take_character(text).value_or(replacement_character));
    if (!text.starts_with('\xCC')) return letter;  // the first byte of every accent
    std::string_view rest = text;
    const auto accented = with_accent(letter, take_character(rest).value_or(0));
    if (accented) text = rest;
    return accented.value_or(letter);
}

template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const char* const end = std::to_address(text.end());
    const auto parsed = std::from_chars(std::to_address(text.begin()), end, number);
    return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (letter == b[at - 1] ? 0 : 1);
            diagonal = row[at];
            row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        if (const auto code = take_character(text); is_printable(code)) {
            append_character(shown, *code);
        } else {
            shown += fmt::format("\\x{:02x}", static_cast<std::uint32_t>(code.value_or(byte)));
        }
    }
    return shown;
}

std::string in_quotes(std::string_view text) {
    return fmt::format("\"{}{}\"", text.substr(0, max_shown_bytes), text.size() > max_shown_bytes ? "..." : "");
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lowered;
    while (!text.empty()) append_character(lowered, take_lower_case(text));
    return lowered;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty()) {
        if (take_lower_case(a) != take_lower_case(b)) return false;
    }
    return a.empty() && b.empty();
}

bool matches_pattern(std::string_view pattern, std::string_view text) {
    // Only the latest star ever needs to take more, so there is no recursion.
    std::optional<std::string_view> after_star;
    std::string_view untaken;
    while (!text.empty()) {
        const char32_t wanted = pattern.empty() ? 0 : take_lower_case(pattern);
        if (wanted == '*') {
            after_star = pattern;
            untaken = text;
        } else if (const char32_t found = take_lower_case(text); wanted != found && wanted != '?') {
            if (!after_star) return false;
            take_character(untaken);
            pattern = *after_star;
            text = untaken;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

std::optional<double> parse_number(std::string_view text) {
    return parse_whole_text<double>(text);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    return parse_whole_text<std::int64_t>(text);
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> known) {
    const std::string wanted = lower_case(typed.substr(0, max_shown_bytes));
    std::string_view best;
    double least = std::ceil(static_cast<double>(wanted.size()) / 2) + 0.5;
    for (const std::string_view candidate : known) {
        const std::string name = lower_case(candidate);
        const std::size_t edits = edit_distance(wanted, name);
        if (edits == std::max(wanted.size(), name.size())) continue;
        // A key typed without its unit, or with too much, is nearer than two slips however much is missing.
        const bool is_prefix =
            std::min(wanted.size(), name.size()) >= 3 && (name.starts_with(wanted) || wanted.starts_with(name));
        const double distance = std::min(static_cast<double>(edits), is_prefix ? 1.5 : least);
        if (distance < least) {
            least = distance;
            best = candidate;
        }
    }
    return best.empty() ? "" : fmt::format("; did you mean {}?", in_quotes(best));
}

std::string list_of(std::span<const std::string_view> choices) {
    std::string list;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (index > 0) list += index + 1 == choices.size() ? " or " : ", ";
        list += in_quotes(choices[index]);
    }
    return list;
}

}  // namespace stockstill::level
