#include "tools/check/storeys.hpp"

#include <algorithm>
#include <map>

namespace stockstill::check {

Storeys::Storeys(std::span<const Vec3> floor, float fallback_m) {
    constexpr float band_m = 0.2F;
    constexpr float least_gap_m = 2.2F;
    constexpr float least_share = 0.04F;
    constexpr std::size_t max_storeys = 6;

    std::map<long, float> areas;
    float total = 0;
    for (std::size_t at = 0; at + 2 < floor.size(); at += 3) {
        const float area = std::abs(glm::cross(floor[at + 1] - floor[at], floor[at + 2] - floor[at]).y);
        areas[std::lround((floor[at].y + floor[at + 1].y + floor[at + 2].y) / 3 / band_m)] += area;
        total += area;
    }
    while (!areas.empty() && heights_m_.size() < max_storeys) {
        const auto [band, area] = *std::ranges::max_element(areas, {}, [](const auto& entry) { return entry.second; });
        if (!heights_m_.empty() && area < least_share * total) break;
        const float height_m = heights_m_.emplace_back(static_cast<float>(band) * band_m);
        std::erase_if(areas, [&](const auto& entry) {
            return std::abs(static_cast<float>(entry.first) * band_m - height_m) < least_gap_m;
        });
    }
    if (heights_m_.empty()) heights_m_.push_back(fallback_m);
    std::ranges::sort(heights_m_);
}

std::size_t Storeys::storey_at(float height_m) const {
    constexpr float nearly_m = 0.5F;
    return std::upper_bound(heights_m_.begin() + 1, heights_m_.end(), height_m + nearly_m) - heights_m_.begin() - 1;
}

}  // namespace stockstill::check
