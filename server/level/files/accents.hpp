// Joins a letter and its accent. macOS often stores the two apart, in names that look just like anyone else's.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace stockstill::level {

struct Accent {
    char32_t mark = 0;
    std::u32string_view plain;
    std::u32string_view accented;  // letter for letter
};

/// The lower-case letters of Europe's alphabets.
constexpr std::array accents{
    Accent{0x300, U"aeiouеи", U"àèìòùѐѝ"},
    Accent{0x301, U"aeiouyclnrszαεηιουωгк", U"áéíóúýćĺńŕśźάέήίόύώѓќ"},
    Accent{0x302, U"aeioucghjswy", U"âêîôûĉĝĥĵŝŵŷ"},
    Accent{0x303, U"anoiu", U"ãñõĩũ"},
    Accent{0x304, U"aeiou", U"āēīōū"},
    Accent{0x306, U"aegiouиу", U"ăĕğĭŏŭйў"},
    Accent{0x307, U"cegz", U"ċėġż"},
    Accent{0x308, U"aeiouyιυеі", U"äëïöüÿϊϋёї"},
    Accent{0x30A, U"au", U"åů"},
    Accent{0x30B, U"ou", U"őű"},
    Accent{0x30C, U"cdelnrstz", U"čďěľňřšťž"},
    Accent{0x326, U"st", U"șț"},
    Accent{0x327, U"cgklnrst", U"çģķļņŗşţ"},
    Accent{0x328, U"aeiu", U"ąęįų"},
};

constexpr std::optional<char32_t> with_accent(char32_t letter, char32_t mark) {
    for (const Accent& accent : accents) {
        if (accent.mark != mark) continue;
        if (const std::size_t at = accent.plain.find(letter); at != std::u32string_view::npos)
            return accent.accented[at];
    }
    return std::nullopt;
}

}  // namespace stockstill::level
