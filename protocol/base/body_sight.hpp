// Whether a view shows any part of a body. The server freezes a stalker by it, and a client holds his pose by it.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "protocol/base/view.hpp"

namespace stockstill {

/// An upright cylinder.
struct Figure {
    Vec3 feet{0};
    float radius_m = 0;
    float height_m = 0;
    float clearance_m = 0;           // up to this height his axis is known to be in open air
    float body_radius_m = radius_m;  // and so is this much round it, where his limbs reach further
};

/// How keenly to look.
struct Sampling {
    float margin_m = 0;  // fattens him; it shrinks near the eye, where it would cover much of the screen
    int density = 1;     // 1 catches every 15 cm strip of him; more catches ever smaller holes too
};

enum class Sight : std::uint8_t { visible, out_of_view, blocked };

/// Points on a figure, all on the screen, spread so that each has a row and a column of its own: a slit of either
/// kind shows at least one, for a fifth of the rays that a full grid takes.
class SightPoints {
public:
    SightPoints(const Frustum& frustum, const Figure& figure, Sampling sampling);

    std::span<const Vec3> points() const { return std::span(points_).first(count_); }

private:
    struct Outline;
    void add(const Frustum& frustum, Vec3 point);
    void add_lattice(const Frustum& frustum, const Outline& outline, int density);
    void add_rim(const Frustum& frustum, Vec3 centre, Vec3 outwards);

    std::array<Vec3, 160> points_;
    std::size_t count_ = 0;
    float range_m_ = 0;
};

/// How far the figure, fattened by the margin, reaches from `origin` along a unit direction.
inline float reach_along(const Figure& figure, float margin_m, Vec3 origin, Vec3 direction) {
    return glm::dot(direction, figure.feet - origin) + std::max(direction.y * (figure.height_m + margin_m), 0.0F) +
           glm::length(flat(direction)) * (figure.radius_m + margin_m);
}

/// False where he is plainly off the screen.
inline bool could_show(const Frustum& frustum, const Figure& figure, Sampling sampling) {
    const Vec3 half{0, figure.height_m / 2, 0};
    if (!frustum.touches(figure.feet + half, half.y + figure.radius_m + 2 * sampling.margin_m)) return false;
    // A sphere round someone tall and thin is mostly air, so each side is tried against the cylinder too.
    constexpr float rounding_m = 0.01F;
    return std::ranges::all_of(frustum.inward, [&](Vec3 normal) {
        return reach_along(figure, sampling.margin_m, frustum.eye, normal) >= -rounding_m;
    });
}

/// `is_clear(from, to)` says that nothing opaque lies between two points. `is_attached(axis, point)` says that no wall
/// lies between his axis and a point of his skin, so a shoulder that pokes through thin scenery does not give him away.
template <typename IsClear, typename IsAttached>
Sight look_for(const Figure& figure, const Frustum& frustum, Sampling sampling, IsClear is_clear,
               IsAttached is_attached) {
    if (!could_show(frustum, figure, sampling)) return Sight::out_of_view;
    const SightPoints candidates(frustum, figure, sampling);
    for (const Vec3 point : candidates.points()) {
        if (!is_clear(frustum.eye, point)) continue;
        const float height_m =
            std::clamp(point.y - figure.feet.y, 0.25F * figure.clearance_m, 0.9F * figure.clearance_m);
        const Vec3 axis = figure.feet + up * height_m;
        // A little past the point, or one that lies in a floor of no thickness would be reached from both sides.
        if (is_attached(axis, point + normalize_or(point - axis, up) * 0.005F)) return Sight::visible;
        // No wall ever comes this near his axis, so what cuts through him here is a door or an obstacle that came on
        // him.
        const Vec3 outwards = normalize_or(flat(point - figure.feet), Vec3{0});
        const Vec3 inside = axis + outwards * (0.6F * figure.body_radius_m);
        if (frustum.touches(inside, 0) && is_clear(frustum.eye, inside)) return Sight::visible;
        if (!is_attached(axis, inside)) return Sight::visible;
    }
    return candidates.points().empty() ? Sight::out_of_view : Sight::blocked;
}

}  // namespace stockstill
