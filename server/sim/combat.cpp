#include "server/sim/combat.hpp"

#include "server/sim/world.hpp"

namespace stockstill::sim {
namespace {

/// Covers the error in a client's estimate of the server's clock.
constexpr double clock_margin_s = 0.05;

void set_phase(const World& world, Agent& agent, AttackPhase phase) {
    agent.status.attack_phase = phase;
    agent.status.attack_start_tick = world.tick;
}

void land_blow(World& world, const Agent& agent, PlayerId victim, Tick struck_tick) {
    Player* player = world.find(victim);
    if (player == nullptr || !player->is_target()) return;
    world.emit({.type = EventType::hit,
                .agent = agent.id,
                .player = victim,
                .position = agent.position(),
                .amount = agent.archetype->damage,
                .number = struck_tick});
    if (world.settings().players.health_owner == HealthOwner::server) {
        set_health(world, *player, player->health - agent.archetype->damage);
    }
}

bool has_target_in_reach(World& world, const Agent& agent) {
    const Player* target = world.find_target(agent.status.target);
    return target != nullptr && can_strike(world, agent, *target);
}

void swing(World& world, Agent& agent) {
    agent.attack.rest.follow(agent.attack.wind_up, agent.archetype->rest_s);
    set_phase(world, agent, AttackPhase::rest);
    if (!has_target_in_reach(world, agent)) return;
    const level::FairnessSettings& fairness = world.settings().fairness;
    if (std::holds_alternative<Guard>(agent.mind) || !fairness.compensate) {
        land_blow(world, agent, agent.status.target, world.tick);
        return;
    }
    agent.attack.pending = {agent.status.target, world.tick, world.time_s() + clock_margin_s, {}};
    agent.attack.pending->patience.start(fairness.strike_wait_s + world.dt());
}

void resolve_pending_blow(World& world, Agent& agent) {
    Stalker& stalker = std::get<Stalker>(agent.mind);
    PendingBlow& blow = *agent.attack.pending;
    const auto has_reported = [&](const Pair& pair) {
        return world.players[pair.slot].glances.back().time_s >= blow.open_until_s;
    };
    if (!blow.patience.advance(world.dt_s) && !std::ranges::all_of(stalker.pairs, has_reported)) return;
    stalker.last_strike_tick = blow.tick;
    land_blow(world, agent, blow.victim, blow.tick);
    agent.attack.pending.reset();
}

void update_attack(World& world, Agent& agent) {
    Attack& attack = agent.attack;
    if (attack.pending) resolve_pending_blow(world, agent);
    const bool is_rested = attack.rest.is_over() || attack.rest.advance(world.dt_s);
    if (agent.status.attack_phase == AttackPhase::wind_up) {
        if (agent.status.attack_start_tick != world.tick && attack.wind_up.advance(world.dt_s)) swing(world, agent);
    } else if (agent.status.attack_phase == AttackPhase::rest && is_rested && !attack.pending) {
        attack.wind_up.follow(attack.rest, agent.archetype->wind_up_s);
        set_phase(world, agent, has_target_in_reach(world, agent) ? AttackPhase::wind_up : AttackPhase::none);
    }
}

}  // namespace

bool is_clear_to_strike(World& world, Vec3 feet, const Player& player) {
    const Vec3 chest = chest_of(world, player);
    return world.can_pass(feet + (chest - player.feet), chest);
}

bool can_strike(World& world, const Agent& agent, const Player& player) {
    return distance_squared(agent.position(), player.feet) <= squared(agent.archetype->reach_m) &&
           is_clear_to_strike(world, agent.position(), player);
}

void begin_attack(const World& world, Agent& agent) {
    halt(agent);
    agent.attack.wind_up.start(agent.archetype->wind_up_s);
    const bool is_ready = agent.attack.rest.is_over() && !agent.attack.pending;
    set_phase(world, agent, is_ready ? AttackPhase::wind_up : AttackPhase::rest);
}

void cancel_attack(Agent& agent) {
    agent.status.attack_phase = AttackPhase::none;
}

void forbid_blow(World& world, Agent& agent) {
    agent.attack = {};
    ++world.counters.blows_forbidden;
}

void strike(World& world) {
    for (Agent& agent : world.agents) {
        const bool is_busy = agent.status.attack_phase != AttackPhase::none || !agent.attack.rest.is_over();
        if (is_busy || agent.attack.pending) update_attack(world, agent);
    }
}

}  // namespace stockstill::sim
