#include "tools/cli/flag_value.hpp"

#include <charconv>
#include <limits>

#include <fmt/format.h>

namespace stockstill::cli {
namespace {

template <typename Number>
Result<> set_number(Number& value, const Flag& flag, const std::string& typed) {
    using Limits = std::numeric_limits<Number>;
    const Number low = flag.range ? static_cast<Number>(flag.range->first) : Limits::lowest();
    const Number high = flag.range ? static_cast<Number>(flag.range->second) : Limits::max();
    const char* const end = typed.data() + typed.size();
    const auto parsed = std::from_chars(typed.data(), end, value);
    if (parsed.ec == std::errc() && parsed.ptr == end && value >= low && value <= high) return Done{};
    return Error{
        fmt::format("\"{}\" is not a {}number from {} to {}", typed, Limits::is_integer ? "whole " : "", low, high)};
}

}  // namespace

Result<> set_value(const Flag& flag, const std::string& typed) {
    if (const auto* whole = std::get_if<std::int64_t*>(&flag.value)) return set_number(**whole, flag, typed);
    if (const auto* count = std::get_if<std::uint64_t*>(&flag.value)) return set_number(**count, flag, typed);
    if (const auto* real = std::get_if<double*>(&flag.value)) return set_number(**real, flag, typed);
    if (const auto* real = std::get_if<std::optional<double>*>(&flag.value)) {
        return set_number((*real)->emplace(), flag, typed);
    }
    *std::get<std::string*>(flag.value) = typed;
    return Done{};
}

}  // namespace stockstill::cli
