#include "tools/trace/json_writer.hpp"

#include <cmath>
#include <iterator>

#include <fmt/format.h>

namespace stockstill::trace {
namespace {

/// Of the well-formed UTF-8 sequence that starts the text with a byte above 127, or 0 if there is none.
std::size_t sequence_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    std::uint32_t code = lead & (0x7FU >> length);
    for (std::size_t at = 1; at < length; ++at) {
        const auto next = static_cast<unsigned char>(text[at]);
        if ((next & 0xC0U) != 0x80) return 0;
        code = code << 6U | (next & 0x3FU);
    }
    const std::uint32_t least = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

/// Returns how many bytes that took from the text.
std::size_t append_character(std::string& out, std::string_view text) {
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte >= 0x80) {
        const std::size_t length = sequence_length(text);
        out += length > 0 ? text.substr(0, length) : "\\ufffd";
        return std::max<std::size_t>(length, 1);
    }
    if (byte < 0x20 || byte == 0x7F) {
        fmt::format_to(std::back_inserter(out), "\\u{:04x}", byte);
    } else {
        if (byte == '"' || byte == '\\') out += '\\';
        out += text[0];
    }
    return 1;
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
    while (!value.empty()) value.remove_prefix(append_character(out_, value));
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
