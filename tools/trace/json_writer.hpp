// Appends JSON to a string as it goes. A trace has millions of numbers, and building a tree first is far slower.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/base/math.hpp"
#include "protocol/base/named_enum.hpp"

namespace stockstill::trace {

/// Puts in the commas; the caller balances the brackets.
class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_(out) {}

    JsonWriter& open_object() { return open('{'); }
    JsonWriter& close_object() { return close('}'); }
    JsonWriter& open_array() { return open('['); }
    JsonWriter& close_array() { return close(']'); }
    JsonWriter& key(std::string_view name);

    /// Bytes that are not UTF-8 become U+FFFD.
    JsonWriter& text(std::string_view value);
    /// Null in place of an empty text.
    JsonWriter& text_or_null(std::string_view value) { return value.empty() ? null() : text(value); }
    template <typename Enum>
    JsonWriter& name(Enum value) {
        return text(name_of(value));
    }
    JsonWriter& integer(std::int64_t value);
    /// To four decimal places. This and `exact` write null for what is not finite.
    JsonWriter& number(float value);
    JsonWriter& exact(double value);
    JsonWriter& point(Vec3 value);
    JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
    JsonWriter& null() { return raw("null"); }
    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);

    std::string& out_;
    bool needs_comma_ = false;
};

}  // namespace stockstill::trace
