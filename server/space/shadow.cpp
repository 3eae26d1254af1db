#include "server/space/shadow.hpp"

#include <algorithm>

#include "server/space/clip.hpp"

namespace stockstill::level {
namespace {

constexpr double flat_within_m = 0.001;

/// Its length is twice the area.
WideVec3 area_normal(const std::array<Vec3, 4>& corners) {
    return glm::cross(WideVec3(corners[2]) - WideVec3(corners[0]), WideVec3(corners[3]) - WideVec3(corners[1]));
}

bool is_flat_and_convex(const std::array<Vec3, 4>& corners) {
    const WideVec3 normal = area_normal(corners);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const WideVec3 corner = corners[index];
        const WideVec3 in = corner - WideVec3(corners[(index + 3) % 4]);
        const WideVec3 out = WideVec3(corners[(index + 1) % 4]) - corner;
        if (glm::dot(glm::cross(in, out), normal) <= 0) return false;
        if (std::abs(glm::dot(out, normal)) > flat_within_m * glm::length(normal)) return false;
    }
    return true;
}

}  // namespace

std::optional<Cover> joined(const std::array<Vec3, 3>& one, const std::array<Vec3, 3>& other) {
    const auto is_own = [&](Vec3 corner) { return std::ranges::find(one, corner) != one.end(); };
    const auto is_shared = [&](Vec3 corner) { return std::ranges::find(other, corner) != other.end(); };
    if (std::ranges::count_if(one, is_shared) != 2 || std::ranges::count_if(other, is_own) != 2) return std::nullopt;
    const std::size_t tip = std::ranges::find_if_not(one, is_shared) - one.begin();
    const Cover cover{{one[tip], one[(tip + 1) % 3], *std::ranges::find_if_not(other, is_own), one[(tip + 2) % 3]}};
    return is_flat_and_convex(cover.corners) ? std::optional(cover) : std::nullopt;
}

Shadow::Shadow(const Cover& cover, Vec3 eye) : eye_(eye) {
    // In double precision, as a face may be a kilometre long and a hand's breadth from the eye.
    const WideVec3 normal = area_normal(cover.corners);
    const double size = glm::length(normal);
    const double depth = glm::dot(normal, WideVec3(cover.corners[0]) - WideVec3(eye));
    if (std::abs(depth) <= inset_m * size) return;
    const double sign = depth > 0 ? 1 : -1;
    away_ = normal * (sign / size);
    depth_m_ = static_cast<float>(std::abs(depth) / size);
    for (std::size_t side = 0; side < inward_.size(); ++side) {
        const WideVec3 inward = glm::cross(WideVec3(cover.corners[side]) - WideVec3(eye),
                                           WideVec3(cover.corners[(side + 1) % 4]) - WideVec3(eye));
        const bool is_edge = cover.corners[side] != cover.corners[(side + 1) % 4];
        inward_[side] = is_edge ? Vec3(inward * (sign / glm::length(inward))) : away_;
    }
}

bool Shadow::hides(const Figure& figure, float margin_m) const {
    const auto least_along = [&](Vec3 normal) { return -reach_along(figure, margin_m, eye_, -normal); };
    return least_along(away_) > depth_m_ + inset_m &&
           std::ranges::all_of(inward_, [&](Vec3 normal) { return least_along(normal) > inset_m; });
}

}  // namespace stockstill::level
