// The stalker's state machine. Being watched cuts across every state.
#include "server/sim/stalker.hpp"

#include "server/sim/world.hpp"

namespace stockstill::sim {
namespace {

constexpr float pick_interval_s = 0.2F;

/// Where he could stand to strike that player, if he can walk there.
std::optional<Vec3> approach_to(World& world, const Agent& agent, const Player& player) {
    const level::Navigator& navigator = *agent.navigator;
    auto place = navigator.floor_near(player.feet, agent.mover.has_path ? agent.mover.path.end() : agent.place);
    if (!place || !navigator.are_connected(agent.place, *place)) {
        place = navigator.reachable_near(agent.place, player.feet, agent.archetype->reach_m);
    }
    if (!place) return std::nullopt;
    const bool is_underfoot = length_squared(flat(place->position - player.feet)) < 1e-4F;
    if (!is_underfoot && !is_clear_to_strike(world, place->position, player)) return std::nullopt;
    return place->position;
}

/// Tries the players in order of distance, since asking whether one can be reached is the dear part.
const Player* pick_prey(World& world, const Agent& agent, Stalker& stalker) {
    using Rank = std::pair<float, std::uint32_t>;
    constexpr Rank nobody{INFINITY, 0};
    for (Rank rejected{-1, 0};;) {
        Rank nearest = nobody;
        const auto weigh_up = [&](std::uint32_t slot, Vec3 feet) {
            const Rank rank{distance_squared(agent.position(), feet), slot};
            if (rank > rejected && rank < nearest && world.players[slot].is_target()) nearest = rank;
        };
        world.player_grid.for_each_near(agent.position(), agent.archetype->stalker.hunt_radius_m, weigh_up);
        if (nearest == nobody) return nullptr;
        if (const auto approach = approach_to(world, agent, world.players[nearest.second])) {
            stalker.approach = *approach;
            return &world.players[nearest.second];
        }
        rejected = nearest;
    }
}

void wander(World& world, Agent& agent) {
    if (agent.patrol.route) {
        update_patrol(world, agent);
    } else {
        halt(agent);
    }
}

/// `cause` is why he has stopped doing something else, if he has.
void hunt(World& world, Agent& agent, Stalker& stalker, std::optional<Reason> cause) {
    const bool had_prey = agent.status.target != no_player;
    const Player* prey = world.find_target(agent.status.target);
    if (stalker.until_next_pick.advance(world.dt_s) || cause || (had_prey && prey == nullptr)) {
        stalker.until_next_pick.start(pick_interval_s);
        prey = pick_prey(world, agent, stalker);
        agent.status.target = prey == nullptr ? no_player : prey->id;
    }

    if (prey != nullptr && can_strike(world, agent, *prey)) {
        change_state(world, agent, AgentState::attacking, cause.value_or(Reason::in_reach));
        begin_attack(world, agent);
        return;
    }
    if (prey != nullptr) {
        if (!had_prey) halt(agent);
        pursue(world, agent, stalker.approach);
    } else {
        if (had_prey && agent.patrol.route) resume_patrol(world, agent);
        wander(world, agent);
    }

    const AgentState going = prey != nullptr ? AgentState::stalking : AgentState::idle;
    const bool is_lurking = stalker.is_short_of_a_view && !cause && agent.mover.progress == Progress::under_way;
    if (is_lurking) {
        change_state(world, agent, AgentState::lurking, Reason::view_ahead);
    } else if (agent.state() == AgentState::lurking && had_prey == (prey != nullptr)) {
        change_state(world, agent, going, Reason::view_clear);
    } else {
        change_state(world, agent, going, cause.value_or(prey != nullptr ? Reason::found_prey : Reason::no_prey));
    }
}

void press_attack(World& world, Agent& agent, Stalker& stalker) {
    const Player* prey = world.find_target(agent.status.target);
    if (prey == nullptr && agent.status.attack_phase == AttackPhase::wind_up) cancel_attack(agent);
    if (agent.status.attack_phase == AttackPhase::none) {
        hunt(world, agent, stalker, prey == nullptr ? Reason::target_gone : Reason::out_of_reach);
    } else if (prey != nullptr) {
        face(world, agent, yaw_of(prey->feet - agent.position()));
    }
}

/// A glance neither cuts his rest short nor lets him walk away from a blow that a later view may still forbid.
void carry_on(World& world, Agent& agent, Stalker& stalker, Reason reason) {
    if (agent.attack.pending || !agent.attack.rest.is_over()) {
        change_state(world, agent, AgentState::attacking, reason);
        begin_attack(world, agent);
    } else {
        hunt(world, agent, stalker, reason);
    }
}

}  // namespace

void decide_stalker(World& world, Agent& agent, Stalker& stalker) {
    const bool is_stunned = !agent.stun.advance(world.dt_s);
    if (stalker.is_watched || is_stunned) {
        if (world.find_target(agent.status.target) == nullptr) agent.status.target = no_player;
        halt(agent);
        change_state(world, agent, stalker.is_watched ? AgentState::frozen : AgentState::stunned,
                     stalker.is_watched ? Reason::watched : Reason::stunned);
        return;
    }
    switch (agent.state()) {
        case AgentState::frozen: return carry_on(world, agent, stalker, Reason::released);
        case AgentState::stunned: return carry_on(world, agent, stalker, Reason::recovered);
        case AgentState::attacking: return press_attack(world, agent, stalker);
        default: return hunt(world, agent, stalker, std::nullopt);
    }
}

void calm_stalker(World& world, Agent& agent, Reason reason) {
    agent.status.target = no_player;
    halt(agent);
    change_state(world, agent, AgentState::idle, reason);
}

Footstep footstep_of(const World& world, const Agent& agent, const Stalker& stalker) {
    return {agent.place, agent.yaw_deg, stalker.posture.lean, agent.gait, false, world.tick, world.tick};
}

}  // namespace stockstill::sim
