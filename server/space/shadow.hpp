// What one flat piece of scenery hides from one eye. Whoever is behind a wall was mostly behind it a tick ago too, so
// remembering the wall saves nearly every ray.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "protocol/base/body_sight.hpp"

namespace stockstill::level {

/// An opaque, convex face that never moves. A triangle repeats its last corner, and the default one hides nothing.
struct Cover {
    std::array<Vec3, 4> corners{};
};

/// The face that two triangles make together, if they share an edge and it is flat and convex.
std::optional<Cover> joined(const std::array<Vec3, 3>& one, const std::array<Vec3, 3>& other);

/// It errs one way only: a ray to anything that it hides is certain to be blocked.
class Shadow {
public:
    Shadow() = default;
    Shadow(const Cover& cover, Vec3 eye);

    bool hides(Vec3 point) const {
        const Vec3 offset = point - eye_;
        float least_m = glm::dot(away_, offset) - depth_m_;
        for (const Vec3 normal : inward_) least_m = std::min(least_m, glm::dot(normal, offset));
        return least_m > inset_m;
    }
    /// All of him, fattened by the margin.
    bool hides(const Figure& figure, float margin_m) const;

private:
    /// Well above the rounding in any ray, and how far a cover may be from flat.
    static constexpr float inset_m = 0.02F;

    Vec3 eye_{0};
    std::array<Vec3, 4> inward_{};  // unit normals of its sides, which all pass through the eye
    Vec3 away_{0};                  // the cover's own normal
    float depth_m_ = INFINITY;      // of the cover, that way from the eye
};

}  // namespace stockstill::level
