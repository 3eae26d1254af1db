#include "tools/check/storeys.hpp"

#include <algorithm>
#include <map>

namespace stockstill::check {

std::vector<Storey> find_storeys(std::span<const Vec3> floor, std::size_t max_count) {
    constexpr float height_step_m = 0.1F;
    constexpr float least_storey_m = 2;
    constexpr float least_share_of_area = 0.02F;
    constexpr float ample_area_m2 = 100;
    constexpr float beyond_the_world_m = 4 * max_coordinate_m;

    std::map<long, float> area_by_step;
    float total_m2 = 0;
    for (std::size_t at = 0; at + 2 < floor.size(); at += 3) {
        const float area_m2 = std::abs(glm::cross(floor[at + 1] - floor[at], floor[at + 2] - floor[at]).y) / 2;
        area_by_step[std::lround((floor[at].y + floor[at + 1].y + floor[at + 2].y) / 3 / height_step_m)] += area_m2;
        total_m2 += area_m2;
    }

    const auto height_of = [](const auto& entry) { return static_cast<float>(entry.first) * height_step_m; };
    std::vector<Storey> storeys;
    while (!area_by_step.empty() && storeys.size() < max_count) {
        const auto peak = *std::ranges::max_element(area_by_step, {}, [](const auto& entry) { return entry.second; });
        if (!storeys.empty() && peak.second < std::min(least_share_of_area * total_m2, ample_area_m2)) break;
        storeys.push_back({.height_m = height_of(peak)});
        std::erase_if(area_by_step,
                      [&](const auto& entry) { return std::abs(height_of(entry) - height_of(peak)) < least_storey_m; });
    }
    if (storeys.empty()) storeys.emplace_back();

    std::ranges::sort(storeys, {}, &Storey::height_m);
    storeys.front().from_m = -beyond_the_world_m;
    storeys.back().to_m = beyond_the_world_m;
    for (std::size_t upper = 1; upper < storeys.size(); ++upper) {
        storeys[upper - 1].to_m = storeys[upper].from_m = storeys[upper].height_m - least_storey_m / 2;
    }
    return storeys;
}

}  // namespace stockstill::check
