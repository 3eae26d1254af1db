// Vectors and angles. Metres, Y up, right-handed; yaw 0 faces +Z and positive yaw turns left, towards +X.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace stockstill {

using Vec3 = glm::vec3;
using Quat = glm::quat;

constexpr float pi = std::numbers::pi_v<float>;
constexpr Vec3 up{0, 1, 0};

/// No coordinate is further from the origin than this. A float still resolves 2 mm there.
constexpr float max_coordinate_m = 20'000;

struct Bounds {
    Vec3 min{0};
    Vec3 max{0};

    bool operator==(const Bounds&) const = default;
};

constexpr float radians(float angle_deg) {
    return angle_deg * (pi / 180);
}
constexpr float degrees(float angle_rad) {
    return angle_rad * (180 / pi);
}
constexpr float squared(float value) {
    return value * value;
}

/// The same angle, from -180 to 180.
inline float wrap_deg(float angle_deg) {
    return std::abs(angle_deg) <= 180 ? angle_deg : std::remainder(angle_deg, 360.0F);
}

inline Vec3 flat(Vec3 v) {
    return {v.x, 0, v.z};
}
inline float length_squared(Vec3 v) {
    return glm::dot(v, v);
}
inline float distance_squared(Vec3 a, Vec3 b) {
    return length_squared(a - b);
}
inline Vec3 normalize_or(Vec3 v, Vec3 fallback) {
    const float size = glm::length(v);
    return size > 1e-6F ? v / size : fallback;
}

inline Vec3 facing(float yaw_deg) {
    return {std::sin(radians(yaw_deg)), 0, std::cos(radians(yaw_deg))};
}
inline Vec3 left_of(Vec3 direction) {
    return {direction.z, 0, -direction.x};
}
inline float yaw_of(Vec3 direction) {
    return degrees(std::atan2(direction.x, direction.z));
}
inline float pitch_of(Vec3 direction) {
    return degrees(std::atan2(direction.y, glm::length(flat(direction))));
}

inline float approach(float value, float goal, float most) {
    return std::clamp(goal, value - most, value + most);
}
inline float turn_towards(float yaw_deg, float goal_deg, float most_deg) {
    const float gap = wrap_deg(goal_deg - yaw_deg);
    return wrap_deg(std::abs(gap) <= most_deg ? goal_deg : yaw_deg + std::copysign(most_deg, gap));
}

/// How far along the segment, from 0 to 1, its nearest point to `point` is.
inline float share_along(Vec3 from, Vec3 to, Vec3 point) {
    const float size_squared = distance_squared(from, to);
    return size_squared > 0 ? std::clamp(glm::dot(point - from, to - from) / size_squared, 0.0F, 1.0F) : 0.0F;
}

/// False for NaN too.
inline bool is_in_world(Vec3 v) {
    return std::abs(v.x) <= max_coordinate_m && std::abs(v.y) <= max_coordinate_m && std::abs(v.z) <= max_coordinate_m;
}

}  // namespace stockstill
