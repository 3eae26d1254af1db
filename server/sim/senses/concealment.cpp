#include "server/sim/senses/concealment.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "server/sim/context.hpp"

namespace stockstill::sim {
namespace {

constexpr std::size_t most_eyes = 20'000;
constexpr std::size_t most_concealment_points = 100'000;
/// Eyes are tried about a metre apart, so he is taken to be this much wider, for the sake of those in between.
constexpr float between_eyes_m = 0.6F;
constexpr float jump_m = 0.8F;

/// As far from `from` towards `to` as there is room, by halves.
Vec3 as_far_as_open(World& world, Vec3 from, Vec3 to) {
    for (const float share : {1.0F, 0.5F, 0.25F}) {
        const Vec3 end = glm::mix(from, to, share);
        if (is_clear_of_scenery(world, from, end)) return end;
    }
    return from;
}

/// His middle first, since that most often shows.
std::vector<Vec3> outline_of(World& world, const level::Archetype& body, Vec3 feet) {
    std::vector<Vec3> points;
    const Vec3 waist = feet + up * (body.clearance_m() / 2);
    for (const Vec3 axis : {waist, as_far_as_open(world, waist, feet + up * body.height_m), feet + up * 0.1F}) {
        points.push_back(axis);
        for (const float yaw_deg : {45.0F, 135.0F, -135.0F, -45.0F})
            points.push_back(
                as_far_as_open(world, axis, axis + facing(yaw_deg) * (body.seen_radius_m() + between_eyes_m)));
    }
    return points;
}

}  // namespace

void Concealment::add_eyes_of(World& world, const Player& player, const level::Navigator& navigator) {
    constexpr int leaps = 12;
    constexpr float stride_m = 1.5F;
    const level::PlayerSettings& settings = world.settings().players;
    const Vec3 head = head_of(world, player);
    const Vec3 camera = player.glances.empty() ? head : player.glances.back().view.position;
    // A camera on a boom can swing to any side of them.
    const float reach_m = settings.max_speed_mps * span_s + glm::length(flat(camera - head));
    const float highest_m = std::max(camera.y - player.feet.y, settings.height_m) + jump_m;
    eyes_.insert(eyes_.end(), {camera, head});

    // Through the air, as off a balcony, or wherever else no agent can walk.
    for (int leap = 0; leap < leaps; ++leap) {
        const Vec3 stride = facing(360.0F * static_cast<float>(leap) / leaps) * stride_m;
        Vec3 eye = head;
        for (int count = 0; static_cast<float>(count) * stride_m < reach_m && eyes_.size() <= most_eyes &&
                            is_clear_of_scenery(world, eye, eye + stride);
             ++count)
            eyes_.push_back(eye += stride);
    }

    const auto start = navigator.floor_near(player.footing);
    if (!start) return;
    const auto anywhere = [](level::GroundPoint /*point*/) { return level::Appraisal{}; };
    const auto by_cost = [](level::GroundPoint /*point*/, float cost) { return cost; };
    flood_.start(*grid_, navigator, *start, anywhere, by_cost);
    while (flood_.next_rank().value_or(INFINITY) <= reach_m && eyes_.size() <= most_eyes) {
        const Vec3 feet = grid_->place(flood_.advance(*grid_, navigator, anywhere, by_cost)).position;
        const Vec3 low = feet + up * (0.85F * settings.crouch_height_m);
        eyes_.insert(eyes_.end(), {low, as_far_as_open(world, low, feet + up * highest_m)});
    }
}

bool Concealment::survey(World& world, Vec3 near) {
    surveyed_tick_ = world.tick;
    if (!navigator_) {
        const auto bulk = [](const auto& graph) {
            return std::pair(graph->body().radius_m, graph->body().clearance_m);
        };
        navigator_.emplace(std::ranges::min(world.level->nav_graphs, {}, bulk));
    }
    if (!grid_ || grid_->has_grown_past(most_concealment_points)) grid_.emplace(navigator_->graph());
    eyes_.clear();
    // Twice the radius, for spots some way from `near`.
    const float radius_m = 2 * world.settings().network.interest_radius_m;
    for (const Player& player : world.players) {
        if (player.is_present && eyes_.size() <= most_eyes && distance_squared(player.feet, near) < squared(radius_m))
            add_eyes_of(world, player, *navigator_);
    }
    return eyes_.size() <= most_eyes;
}

bool Concealment::hides(World& world, const level::Archetype& body, Vec3 feet) const {
    const float range_m = 1.2F * world.settings().network.interest_radius_m;
    return std::ranges::none_of(outline_of(world, body, feet), [&](Vec3 point) {
        return std::ranges::any_of(eyes_, [&](Vec3 eye) {
            return distance_squared(eye, point) < squared(range_m) &&
                   is_clear_of_scenery(world, eye, point, level::Barrier::opaque);
        });
    });
}

bool Concealment::has_hidden(World& world, const Agent& agent) const {
    std::optional<Vec3> tested;
    for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        const Vec3 feet =
            share == 0 ? agent.position()
                       : world.past_positions.position_at(world, agent, world.tick - world.ticks_in(share * span_s));
        if (tested && distance_squared(*tested, feet) < squared(0.1F)) continue;
        if (!hides(world, *agent.archetype, feet)) return false;
        tested = feet;
    }
    return true;
}

bool Concealment::is_free(const World& world) const {
    return surveyed_tick_ != world.tick;
}

bool can_vanish(World& world, const Agent& agent) {
    return !agent.is_watched() && world.concealment.survey(world, agent.position()) &&
           world.concealment.has_hidden(world, agent);
}

bool can_appear(World& world, const level::Archetype& body, Vec3 feet) {
    return world.concealment.survey(world, feet) && world.concealment.hides(world, body, feet);
}

}  // namespace stockstill::sim
