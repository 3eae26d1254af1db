// A Godot value that cleans up after itself.
#pragma once

#include <initializer_list>
#include <string>

#include "clients/godot/native/gdnative.hpp"

namespace stockstill::godot {

class Variant {
public:
    Variant() { variant_new_nil(&raw_); }
    explicit Variant(const RawVariant& raw) { variant_new_copy(&raw_, &raw); }
    Variant(bool value) { variant_new_bool(&raw_, value); }
    Variant(std::int64_t value) { variant_new_int(&raw_, value); }
    Variant(double value) { variant_new_real(&raw_, value); }
    Variant(stockstill_vec3 value) { variant_new_vector3(&raw_, &value); }
    Variant(const char* text);
    Variant(const Variant& other) : Variant(other.raw_) {}
    Variant& operator=(const Variant&) = delete;
    ~Variant() { variant_destroy(&raw_); }

    static Variant array();
    static Variant dictionary();

    Type type() const { return variant_get_type(&raw_); }
    bool as_bool() const { return variant_booleanize(&raw_); }
    std::int64_t as_integer() const { return variant_as_int(&raw_); }
    double as_real() const { return variant_as_real(&raw_); }
    stockstill_vec3 as_vector() const { return variant_as_vector3(&raw_); }
    std::string as_text() const;

    /// Nil if there is no such method. It takes two arguments at most.
    Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;
    /// For a dictionary.
    void set(const Variant& key, const Variant& value);
    /// A copy for Godot to own.
    RawVariant hand_over() const;

private:
    mutable RawVariant raw_{};  // Godot's `call` wants it writable
};

}  // namespace stockstill::godot
