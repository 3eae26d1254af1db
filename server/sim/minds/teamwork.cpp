#include "server/sim/minds/teamwork.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/base/prefetch.hpp"
#include "server/sim/context.hpp"

namespace stockstill::sim {
namespace {

constexpr int sides_tried = 12;
/// A side that is open this far is a way out.
constexpr float way_out_m = 6;
/// Beyond his reach, and still near enough to sense them with his back turned.
constexpr float stand_off_m = 1.1F;
constexpr std::size_t most_sides_taken = 8;

/// The most open side that is far from those taken, and not too far round from his own.
float best_side_deg(const level::Navigator& navigator, const level::Place& centre, float own_deg,
                    std::span<const float> taken_deg) {
    struct Side {
        float deg = 0;
        float worth = 0;  // if it is wholly open
        float price = 0;
    };
    std::array<Side, sides_tried> sides;
    for (int index = 0; index < sides_tried; ++index) {
        const float side_deg = 360.0F * static_cast<float>(index) / sides_tried;
        float apart_deg = 120;
        for (const float other_deg : taken_deg)
            apart_deg = std::min(apart_deg, std::abs(wrap_deg(side_deg - other_deg)));
        sides[index] = {side_deg, apart_deg + 20, 0.4F * std::abs(wrap_deg(side_deg - own_deg))};
    }
    // Finding how open a side is costs far more than the rest, so the most promising go first.
    std::ranges::sort(sides, {}, [](const Side& side) { return std::pair(side.price - side.worth, side.deg); });
    float best_deg = own_deg;
    float best_score = -INFINITY;
    for (const Side& side : sides) {
        if (side.worth - side.price <= best_score) break;
        const Vec3 end = navigator.slide(centre, centre.position + facing(side.deg) * way_out_m).position;
        const float score = side.worth * glm::dot(end - centre.position, facing(side.deg)) / way_out_m - side.price;
        if (score <= best_score) continue;
        best_score = score;
        best_deg = side.deg;
    }
    return best_deg;
}

void take_a_side(World& world, Agent& agent, std::span<const float> taken_deg) {
    const Vec3 target_at = agent.vision->target_at;
    const level::Navigator& navigator = navigator_of(world, agent);
    const auto centre = navigator.floor_near(target_at, agent.place);
    agent.attack.post.reset();
    if (!centre || !navigator.are_connected(agent.place, *centre)) return;
    const float own_deg = yaw_of(agent.position() - target_at);
    const bool goes_round = agent.archetype->guard->surrounds && taken_deg.size() < most_sides_taken;
    const Vec3 side = facing(goes_round ? best_side_deg(navigator, *centre, own_deg, taken_deg) : own_deg);
    agent.attack.post =
        navigator.slide(*centre, centre->position + side * (agent.archetype->weapon->reach_m + stand_off_m)).position;
}

}  // namespace

bool works_in_a_team(const level::Archetype& archetype) {
    return archetype.guard && (archetype.guard->surrounds || archetype.guard->max_attackers > 0);
}

void share_out_targets(World& world) {
    if (!world.has_teams) return;
    std::vector<Fighter>& fighters = world.teams.fighters;
    fighters.clear();
    for (std::size_t index = 0; index < world.sighted.size(); ++index) {
        if (index + 12 < world.sighted.size()) {
            const Agent& later = world.agents[world.sighted[index + 12]];
            prefetch_each(later.status, later.attack.post, later.attack.must_wait, later.vision);
        }
        const std::uint16_t slot = world.sighted[index];
        Agent& agent = world.agents[slot];
        const Player* target =
            agent.is_fighting() && works_in_a_team(*agent.archetype) ? world.find_target(agent.status.target) : nullptr;
        agent.attack.must_wait = false;
        if (target != nullptr && (agent.vision->sees_target || agent.state() == AgentState::attacking)) {
            fighters.push_back({target->id, agent.state() != AgentState::attacking,
                                distance_squared(agent.position(), agent.vision->target_at), slot});
        } else {
            agent.attack.post.reset();
        }
    }
    std::ranges::sort(fighters, std::less());

    // Each thinks again on a tick of his own, or a big fight would make every eighth tick a slow one.
    const int period_ticks = world.settings().tick_hz / 4;
    std::vector<float>& taken_deg = world.teams.taken_deg;
    PlayerId last_target = no_player;
    for (const auto& [target_id, is_chasing, distance, slot] : fighters) {
        if (std::exchange(last_target, target_id) != target_id) taken_deg.clear();
        Agent& agent = world.agents[slot];
        const level::GuardTuning& tuning = *agent.archetype->guard;
        const auto rank = static_cast<float>(taken_deg.size());
        agent.attack.must_wait = is_chasing && tuning.max_attackers > 0 && rank >= tuning.max_attackers;
        if (!is_chasing || rank == 0 || !(tuning.surrounds || agent.attack.must_wait)) {
            agent.attack.post.reset();
        } else if ((world.round_ticks + slot) % period_ticks == 0) {
            take_a_side(world, agent, taken_deg);
        }
        taken_deg.push_back(yaw_of(agent.attack.post.value_or(agent.position()) - agent.vision->target_at));
    }
}

}  // namespace stockstill::sim
