#include "server/sim/senses/views.hpp"

#include "server/sim/context.hpp"

namespace stockstill::sim {
namespace {

/// Any others still stop him when he gets there.
constexpr std::size_t most_viewers = 24;
constexpr std::uint64_t work_per_glimpse = 1;
constexpr std::uint64_t work_per_sight_test = 4;

bool is_near_enough_to_watch(const Agent& agent, const Views::Viewer& viewer, Vec3 feet) {
    return distance_squared(viewer.feet, feet) <= squared(agent.archetype->watch_radius_m());
}

}  // namespace

void Views::take(const World& world, const Agent& agent, bool minds_the_dead) {
    viewers_.clear();
    const float radius_m = 2 * agent.archetype->watch_radius_m();
    world.player_grid.for_each_near(agent.position(), radius_m, [&](std::uint32_t slot, Vec3 feet) {
        const Player& player = world.players[slot];
        if (!player.is_watcher() && !(minds_the_dead && player.is_dead && !player.glances.empty())) return;
        const Glance& glance = player.glances.back();
        viewers_.push_back({player.id, feet, glance.frustum, glance.eyes_closed, player.situation.steady_s});
    });
    std::ranges::sort(viewers_, {}, [&](const Viewer& one) {
        return std::pair(distance_squared(one.feet, agent.position()), one.player);
    });
    if (viewers_.size() > most_viewers) viewers_.resize(most_viewers);
    std::ranges::sort(viewers_, {}, [](const Viewer& one) { return std::pair(-one.steady_s, one.player); });
}

/// Most ground is deep in a shadow or in plain view, and is settled with one ray or none.
Views::Sighting Views::look(const Context& context, Viewer& viewer, const Frustum& frustum, const Figure& figure,
                            float margin_m, std::span<const std::uint8_t> hiding_doors) {
    work_ += work_per_glimpse;
    const auto shadows = [&] { return std::span(viewer.shadows).first(viewer.shadow_count); };
    const auto put_first = [&](auto shadow) { std::rotate(shadows().begin(), shadow, shadow + 1); };
    const auto hides_him = [&](const level::Shadow& shadow) { return shadow.hides(figure, margin_m); };
    const Vec3 chest = figure.feet + up * (figure.height_m / 2);
    bool is_chest_hidden = false;
    for (auto shadow = shadows().begin(); shadow != shadows().end(); ++shadow) {
        if (!shadow->hides(chest)) continue;
        is_chest_hidden = true;
        const bool hides_all = hides_him(*shadow);
        put_first(shadow);
        if (hides_all) return {};
    }
    if (!is_chest_hidden && frustum.touches(chest, 0)) {
        if (shows_through(context, frustum.eye, chest, hiding_doors)) return {&viewer, true};
        ++context.counters.rays;
        if (const auto cover = context.world.level->occluders->cover_between(frustum.eye, chest)) {
            viewer.shadow_count = std::min(viewer.shadow_count + 1, viewer.shadows.size());
            shadows().back() = level::Shadow(*cover, frustum.eye);
            put_first(shadows().end() - 1);
            if (hides_him(shadows().front())) return {};
        }
    }
    work_ += work_per_sight_test;
    const Sight sight = look_past(context, figure, frustum, {.margin_m = margin_m}, hiding_doors, shadows());
    return {sight == Sight::visible ? &viewer : nullptr};
}

Views::Sighting Views::look_at(const Context& context, const Agent& agent, Vec3 feet, float margin_m,
                               DoorIndex through) {
    const Figure figure = figure_of(agent, feet, 0);
    std::span<const std::uint8_t> hiding = context.world.doors.hiding;
    if (through != no_door && hiding[through] != 0) {
        hiding_doors_.assign(hiding.begin(), hiding.end());
        hiding_doors_[through] = 0;
        hiding = hiding_doors_;
    }
    for (Viewer& viewer : viewers_) {
        if (viewer.eyes_closed || !could_show(viewer.frustum, figure, {.margin_m = margin_m}) ||
            !is_near_enough_to_watch(agent, viewer, feet))
            continue;
        if (const Sighting sighting = look(context, viewer, viewer.frustum, figure, margin_m, hiding)) return sighting;
    }
    return {};
}

bool Views::is_hidden_at(const Context& context, const Agent& agent, Vec3 feet) {
    const Figure figure = figure_of(agent, feet, 0);
    return std::ranges::none_of(viewers_, [&](Viewer& viewer) {
        if (!is_near_enough_to_watch(agent, viewer, feet)) return false;
        const Vec3 to_chest = feet + up * (figure.height_m / 2) - viewer.frustum.eye;
        const Frustum straight_at_him(
            View{viewer.frustum.eye, orientation_from(yaw_of(to_chest), pitch_of(to_chest)), 120, 1});
        const float margin_m = agent.archetype->watched.value_or(level::WatchedTuning{}).lurk_margin_m;
        return look(context, viewer, straight_at_him, figure, margin_m, context.world.doors.hiding).watcher != nullptr;
    });
}

bool Views::is_outdated(const World& world) const {
    constexpr float for_some_time_s = 2;
    return std::ranges::any_of(viewers_, [&](const Viewer& viewer) {
        const Player* player = world.find(viewer.player);
        return viewer.steady_s > for_some_time_s && (player == nullptr || player->situation.steady_s < viewer.steady_s);
    });
}

}  // namespace stockstill::sim
