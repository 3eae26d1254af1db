// Enumerations that know their own names.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace stockstill {

/// Specialised for each enumeration: `names[value]`.
template <typename Enum>
struct EnumNames;

template <typename Enum>
constexpr std::size_t count_of = EnumNames<Enum>::names.size();

template <typename Enum>
constexpr Enum enum_from(std::uint32_t value) {
    return static_cast<Enum>(value < count_of<Enum> ? value : 0);
}

/// The name is a string literal, so its `data()` ends in a zero.
template <typename Enum>
constexpr std::string_view name_of(Enum value) {
    return EnumNames<Enum>::names[static_cast<std::size_t>(enum_from<Enum>(static_cast<std::uint32_t>(value)))];
}

template <typename Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
    for (std::uint32_t value = 0; value < count_of<Enum>; ++value) {
        if (name != "unknown" && EnumNames<Enum>::names[value] == name) return static_cast<Enum>(value);
    }
    return std::nullopt;
}

namespace detail {

/// The text of an enumerator list with a zero in place of each comma.
template <std::size_t Size>
constexpr std::array<char, Size> cut_at_commas(const char (&list)[Size]) {
    std::array<char, Size> text{};
    for (std::size_t at = 0; at < Size; ++at) text[at] = list[at] == ',' ? '\0' : list[at];
    return text;
}

template <const auto& Text>
constexpr auto split_names() {
    constexpr std::size_t count = [] {
        std::size_t zeros = 0;
        for (const char letter : Text) zeros += letter == '\0' ? 1 : 0;
        return zeros;
    }();
    std::array<std::string_view, count> names;
    std::size_t at = 0;
    for (std::string_view& name : names) {
        if (Text[at] == ' ') ++at;
        name = std::string_view(&Text[at]);
        at += name.size() + 1;
    }
    return names;
}

}  // namespace detail

/// Declares an enumeration and its names from one list, so the two cannot drift apart. Use it in namespace stockstill.
#define STOCKSTILL_NAMED_ENUM(Enum, ...)                                  \
    enum class Enum : std::uint8_t { __VA_ARGS__ };                       \
    template <>                                                           \
    struct EnumNames<Enum> {                                              \
        static constexpr auto text = detail::cut_at_commas(#__VA_ARGS__); \
        static constexpr auto names = detail::split_names<text>();        \
    }

}  // namespace stockstill
