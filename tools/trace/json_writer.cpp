#include "tools/trace/json_writer.hpp"

#include <cmath>
#include <iterator>

#include <fmt/format.h>

#include "protocol/base/unicode.hpp"

namespace stockstill::trace {
namespace {

void append_escaped(std::string& out, std::optional<char32_t> code) {
    if (!is_printable(code)) {
        fmt::format_to(std::back_inserter(out), "\\u{:04x}", std::uint32_t{code.value_or(replacement_character)});
        return;
    }
    if (code == U'"' || code == U'\\') out += '\\';
    append_character(out, *code);
}

}  // namespace

JsonWriter& JsonWriter::raw(std::string_view json) {
    if (needs_comma_) out_ += ',';
    out_ += json;
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
    raw({&bracket, 1});
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    out_ += bracket;
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    text(name);
    out_ += ':';
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
    open('"');
    while (!value.empty()) append_escaped(out_, take_character(value));
    return close('"');
}

JsonWriter& JsonWriter::integer(std::int64_t value) {
    const fmt::format_int digits(value);
    return raw({digits.data(), digits.size()});
}

JsonWriter& JsonWriter::number(float value) {
    if (!(std::abs(value) < 1e12F)) return exact(value);
    constexpr std::int64_t scale = 10'000;
    const std::int64_t scaled = std::llround(static_cast<double>(value) * scale);
    const fmt::format_int whole(std::abs(scaled) / scale);
    raw(scaled < 0 ? "-" : "");
    out_.append(whole.data(), whole.size());

    std::int64_t fraction = std::abs(scaled) % scale;
    if (fraction != 0) out_ += '.';
    for (std::int64_t place = scale / 10; fraction != 0; place /= 10) {
        out_ += static_cast<char>('0' + fraction / place);
        fraction %= place;
    }
    return *this;
}

JsonWriter& JsonWriter::exact(double value) {
    return std::isfinite(value) ? raw(fmt::format("{}", value)) : null();
}

JsonWriter& JsonWriter::point(Vec3 value) {
    return open_array().number(value.x).number(value.y).number(value.z).close_array();
}

}  // namespace stockstill::trace
