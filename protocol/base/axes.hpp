// Converts between our space and an engine's. World files and the C library share this one definition.
#pragma once

#include <cstdint>

#include "protocol/base/math.hpp"

namespace stockstill {

/// Each matches that engine's own glTF exporter, so typed positions line up with an exported mesh.
enum class Axes : std::uint8_t {
    gltf,     // ours, and Godot's: metres, Y up, right-handed
    unity,    // metres, Y up, left-handed: X is mirrored
    unreal,   // centimetres, Z up, left-handed: Y and Z swap
    blender,  // metres, Z up, right-handed
};

constexpr float units_per_metre(Axes axes) {
    return axes == Axes::unreal ? 100 : 1;
}

inline Vec3 direction_from(Axes axes, Vec3 v) {
    switch (axes) {
        case Axes::unity: return {-v.x, v.y, v.z};
        case Axes::unreal: return {v.x, v.z, v.y};
        case Axes::blender: return {v.x, v.z, -v.y};
        default: return v;
    }
}
inline Vec3 direction_to(Axes axes, Vec3 v) {
    return axes == Axes::blender ? Vec3{v.x, -v.z, v.y} : direction_from(axes, v);
}
inline Vec3 point_from(Axes axes, Vec3 v) {
    return direction_from(axes, v) / units_per_metre(axes);
}
inline Vec3 point_to(Axes axes, Vec3 v) {
    return direction_to(axes, v) * units_per_metre(axes);
}

/// A rotation about the vertical, either way round: the left-handed engines turn right for a positive angle.
constexpr float convert_turn_deg(Axes axes, float angle_deg) {
    return axes == Axes::unity || axes == Axes::unreal ? -angle_deg : angle_deg;
}

/// A facing, either way round. Yaw 0 faces +Z in glTF and Unity, +X in Unreal and -Y in Blender.
inline float convert_yaw_deg(Axes axes, float yaw_deg) {
    return wrap_deg(convert_turn_deg(axes, yaw_deg) + (axes == Axes::unreal ? 90.0F : 0.0F));
}

}  // namespace stockstill
