// Between the C library's types and Unreal's. Only the types change: the library already works in Unreal's axes.
#pragma once

#include <stockstill/client.h>

#include "CoreMinimal.h"

namespace stockstill::unreal {

inline FVector ToVector(const stockstill_vec3& Vector) {
    return FVector(Vector.x, Vector.y, Vector.z);
}

inline stockstill_vec3 ToNative(const FVector& Vector) {
    return {static_cast<float>(Vector.X), static_cast<float>(Vector.Y), static_cast<float>(Vector.Z)};
}

/// A struct ready for the library to fill.
template <typename Struct>
Struct Sized() {
    Struct Value{};
    Value.size = sizeof Value;
    return Value;
}

inline stockstill_status StatusOf(const stockstill_client* Client) {
    stockstill_status Status = Sized<stockstill_status>();
    stockstill_get_status(Client, &Status);
    return Status;
}

}  // namespace stockstill::unreal
