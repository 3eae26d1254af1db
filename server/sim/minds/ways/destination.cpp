#include "server/sim/minds/ways/destination.hpp"

namespace stockstill::sim {

float price_of_view(const Agent& agent, const Views::Viewer& viewer) {
    constexpr float least_wait_s = 0.3F;
    constexpr float dearest = 300;
    // A glance will soon move on. A view that has stood for seconds is a watch being kept.
    const float stood_s = std::max(viewer.steady_s, agent.wayfinder->wariness_s);
    return std::min(agent.archetype->run_speed_mps * (least_wait_s + stood_s + squared(stood_s) / 2) / 2, dearest);
}

float planning_margin_m(const Agent& agent) {
    constexpr float cut_corner_m = 0.15F;
    return agent.archetype->watched.value_or(level::WatchedTuning{}).lurk_margin_m + cut_corner_m;
}

float metres_in_view(const Survey& survey, const level::Path& path, float margin_m, float unwalked_m) {
    constexpr float sample_gap_m = 0.7F;
    float in_view_m = 0;
    float until_sample_m = sample_gap_m / 3;
    for (std::size_t stretch = 0; stretch + 1 < path.waypoints.size(); ++stretch) {
        const level::Waypoint& from = path.waypoints[stretch];
        const level::Waypoint& to = path.waypoints[stretch + 1];
        const float length_m = from.remaining_m - to.remaining_m;
        while (until_sample_m < length_m && from.remaining_m - until_sample_m > unwalked_m) {
            const Vec3 feet = glm::mix(from.position, to.position, until_sample_m / length_m);
            ++survey.work;
            if (survey.views.look_at(survey.context, survey.agent, feet, margin_m, from.door))
                in_view_m += sample_gap_m;
            until_sample_m += sample_gap_m;
        }
        until_sample_m -= length_m;
    }
    return in_view_m;
}

const level::Path& path_between(const Survey& survey, const level::Place& from, const level::Place& to) {
    constexpr std::uint64_t work_per_polygon = 3;
    level::Path& path = survey.context.worker.scratch_path;
    const bool is_straight = survey.navigator.find_straight_path(from, to.position, path) &&
                             std::abs(path.end().position.y - to.position.y) < 0.5F;
    survey.work +=
        work_per_polygon * (is_straight ? path.waypoints.size() : 10 + survey.navigator.find_path(from, to, path));
    return path;
}

bool can_wait_at(const Survey& survey, const level::Place& place) {
    return !place.is_on_a_link() && survey.navigator.door_at(place.polygon) == no_door;
}

float random_bias_at(const Agent& agent, Vec3 position, float size_m) {
    const glm::ivec3 cell = glm::floor(position / size_m);
    const auto bits = [](int value) { return static_cast<std::uint64_t>(static_cast<std::uint16_t>(value)); };
    return Random(agent.wayfinder->bias_seed + (bits(cell.x) << 16U | bits(cell.z))).unit();
}

}  // namespace stockstill::sim
