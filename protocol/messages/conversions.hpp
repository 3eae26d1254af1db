// Between the schema's generated types and ours. Only the codec includes this.
#pragma once

#include <bit>
#include <string>

#include <stockstill_generated.h>

#include "protocol/base/ids.hpp"
#include "protocol/base/math.hpp"
#include "protocol/messages/envelope.hpp"

namespace stockstill::messages {

static_assert(std::endian::native == std::endian::little, "packed structs are copied to the wire as they are");
static_assert(sizeof(wire::PlayerState) == 64 && sizeof(wire::Hold) == 24, "a struct on the wire never changes");
static_assert(sizeof(wire::Motion) == 14 && sizeof(wire::Posture) == 20, "a struct on the wire never changes");

/// Far enough from overflow that any two may be added or subtracted.
constexpr Tick max_tick = Tick{1} << 52U;

/// The root of a buffer that passes the verifier, which by itself lets a misaligned one through.
template <typename Root>
const Root* verified(ByteView bytes) {
    if (bytes.size() > max_message_bytes || std::bit_cast<std::uintptr_t>(bytes.data()) % 8 != 0) return nullptr;
    flatbuffers::Verifier verifier(bytes.data(), bytes.size());
    return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(bytes.data()) : nullptr;
}

/// The verifier aligns a vector's length, but not its elements. An absent vector is fine.
template <typename Vector>
bool has_aligned_elements(const Vector* vector) {
    return vector == nullptr || vector->size() == 0 || std::bit_cast<std::uintptr_t>(vector->Data()) % 8 == 0;
}

template <typename Vector>
flatbuffers::uoffset_t size_of(const Vector* vector) {
    return vector == nullptr ? 0 : vector->size();
}

inline wire::Vec3 to_wire(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline Vec3 from_wire(const wire::Vec3* v) {
    return v == nullptr ? Vec3{0} : Vec3{v->x(), v->y(), v->z()};
}
inline std::string from_wire(const flatbuffers::String* text) {
    return text == nullptr ? std::string() : text->str();
}
inline flatbuffers::Offset<flatbuffers::String> to_wire(flatbuffers::FlatBufferBuilder& builder,
                                                        const std::string& text) {
    return text.empty() ? flatbuffers::Offset<flatbuffers::String>() : builder.CreateString(text);
}
template <typename Ours, typename Theirs>
Ours known(Theirs value) {
    return enum_from<Ours>(static_cast<std::uint32_t>(value));
}

template <typename... Numbers>
bool are_finite(Numbers... numbers) {
    return (std::isfinite(numbers) && ...);
}
inline bool is_sane(Tick tick) {
    return tick >= -max_tick && tick <= max_tick;
}

inline ByteView finished_bytes(const flatbuffers::FlatBufferBuilder& builder) {
    return {builder.GetBufferPointer(), builder.GetSize()};
}

}  // namespace stockstill::messages
