// A camera and the space that it shows.
#pragma once

#include <array>

#include "protocol/base/math.hpp"

namespace stockstill {

constexpr float unlimited_range_m = 1e6F;

struct View {
    Vec3 position{0};
    Quat orientation{1, 0, 0, 0};  // turns +Z into the line of sight and +Y into the top of the screen
    float vertical_fov_deg = 60;
    float aspect = 16.0F / 9;
    float range_m = unlimited_range_m;  // darkness and fog shorten it

    bool operator==(const View&) const = default;
};

/// Positive pitch looks up, and positive roll tips the top of the screen to the right.
Quat orientation_from(float yaw_deg, float pitch_deg, float roll_deg = 0);
/// The two directions need be neither of unit length nor square to each other, only not parallel.
Quat orientation_from(Vec3 forward, Vec3 screen_up);

float vertical_fov_deg(float horizontal_fov_deg, float aspect);

/// A view made ready for testing points against.
struct Frustum {
    Frustum() = default;
    explicit Frustum(const View& view);

    /// True whenever any of the sphere is inside, and for a few that just miss a corner.
    bool touches(Vec3 centre, float radius) const {
        const Vec3 offset = centre - eye;
        for (const Vec3 normal : inward) {
            if (glm::dot(normal, offset) < -radius) return false;
        }
        return length_squared(offset) <= squared(range_m + radius);
    }

    Vec3 eye{0};
    std::array<Vec3, 4> inward{};  // unit normals of the four sides, which all pass through the eye
    float range_m = 0;
};

}  // namespace stockstill
