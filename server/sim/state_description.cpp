// The state, field by field, and its fingerprint, which proves that two runs are the same run.
#include <bit>

#include "server/sim/state_visitor.hpp"
#include "server/sim/world.hpp"

namespace stockstill::sim {
namespace {

void describe_mover(StateVisitor& visit, Mover& mover) {
    STOCKSTILL_VISIT(mover, progress, may_overlap);
    STOCKSTILL_VISIT(mover.trip, goal, gait, stop_short_m, good_enough_m);
    STOCKSTILL_VISIT(mover, needs_plan, has_path, is_on_path, is_short_of_a_view, coasting_ticks, stretch, remaining_m);
    STOCKSTILL_VISIT(mover, path_age_s, least_remaining_m, stalled_s, setbacks, is_barred, avoided);
    STOCKSTILL_VISIT(mover.right_of_way, ticket, held_up_s, unhindered_s, side, yielding_to, yielding);
    if (!mover.has_path) return;
    STOCKSTILL_VISIT(mover.path, is_complete, is_cut_short);
    for (level::Waypoint& waypoint : visit.sized("waypoints", mover.path.waypoints))
        STOCKSTILL_VISIT(waypoint, position, door);
}

void describe_attack(StateVisitor& visit, Attack& attack) {
    STOCKSTILL_VISIT(attack, wind_up, rest, perceives_target, reach_m, aim, aim_speed_mps, has_missed, in_reach_s);
    STOCKSTILL_VISIT(attack, target_pace_mps, must_wait, post);
    if (visit.has("pending", attack.pending)) STOCKSTILL_VISIT(*attack.pending, victim, from, patience);
}

void describe_watched(StateVisitor& visit, Watched& watched) {
    STOCKSTILL_VISIT(watched, is_watched);
    for (Pair& pair : visit.sized("pairs", watched.pairs)) {
        STOCKSTILL_VISIT(pair, player, verdict, is_watcher);
        if (visit.has("claim", pair.claim)) STOCKSTILL_VISIT(*pair.claim, verdict, spot.place);
    }
}

void describe_agent(StateVisitor& visit, Agent& agent) {
    STOCKSTILL_VISIT(agent, archetype_index, place, velocity_mps, yaw_deg, gait, is_dead, is_oblivious, stun);
    STOCKSTILL_VISIT(agent, random);
    STOCKSTILL_VISIT(agent.spawn, place, yaw_deg);
    STOCKSTILL_VISIT(agent.status, state, reason, attack_phase, health, target, look_at, activity);
    STOCKSTILL_VISIT(agent.status.turn, clip, start_yaw_deg, angle_deg);
    STOCKSTILL_VISIT(agent.patrol, leg, direction, pause, route, marker, last_reached, facing_deg);
    STOCKSTILL_VISIT(agent.patrol, post, post_yaw_deg, stood_at, times_pushed_through, last_try_from_m);
    describe_mover(visit, agent.mover);
    describe_attack(visit, agent.attack);
    if (agent.health) STOCKSTILL_VISIT(*agent.health, hurt_by, until_respawn);
    if (agent.vision) STOCKSTILL_VISIT(*agent.vision, awareness, nearest_seen, sees_target, target_at);
    if (agent.watched) describe_watched(visit, *agent.watched);
    if (agent.gaze)
        STOCKSTILL_VISIT(*agent.gaze, look_point, head_yaw_deg, head_pitch_deg, turn_progress, until_turn_check);
    if (agent.stoop) STOCKSTILL_VISIT(*agent.stoop, lean, is_low, clear_m, from, heading, until_next_sweep);
    if (agent.wayfinder) describe_wayfinder(visit, *agent.wayfinder);
    if (Searcher* searcher = agent.searcher.get()) {
        STOCKSTILL_VISIT(*searcher, origin, heading, is_new, has_set_off, has_reached_lead);
        if (visit.has("lead", searcher->lead)) STOCKSTILL_VISIT(*searcher->lead, position, hiding_place);
    }
    if (Order* order = agent.order.get()) {
        STOCKSTILL_VISIT(*order, kind, player, activity, time_left, has_ended);
        describe_job(visit, order->job);
    }
    if (agent.own_tuning) {
        for (level::Tweak& tweak : agent.own_tuning->by_host) visit(tweak.key, tweak.value);
    }
    agent.mind->describe(visit);
}

void describe_player(StateVisitor& visit, Player& player) {
    STOCKSTILL_VISIT(player, id, is_present, has_body, feet, claimed_feet, footing, pace.velocity_mps, until_respawn);
    STOCKSTILL_VISIT(player, visibility, is_crouching, is_bodiless, health, is_dead, targetable, can_watch);
    STOCKSTILL_VISIT(player, has_torch, light, hiding_place, is_exposed);
    STOCKSTILL_VISIT(player.situation, pressure, told_pressure, steady_s, steady_eye, steady_forward);
}

void describe_links(StateVisitor& visit, World& world) {
    for (std::size_t link = 0; link < world.links.closed.size(); ++link) {
        bool is_closed = world.links.closed[link];
        visit("is_closed", is_closed);
        for (Queuer& queuer : visit.sized("queue", world.links.queues[link])) {
            std::uint16_t slot = slot_of(queuer.agent);
            visit("slot", slot);
            STOCKSTILL_VISIT(queuer, is_reversed);
        }
    }
    for (Agent& agent : world.agents) {
        if (!agent.exists()) continue;
        STOCKSTILL_VISIT(agent, place.passage, status.link.index, status.link.is_reversed);
        STOCKSTILL_VISIT(agent.mover, avoided_link, awaited.index, awaited.is_reversed);
    }
}

void describe_obstacles(StateVisitor& visit, Obstacles& obstacles) {
    for (PlacedObstacle& placed : obstacles.all) {
        STOCKSTILL_VISIT(placed, box.centre, box.half_size, box.yaw_deg, is_see_through, is_uncut);
    }
    if (!obstacles.all.empty())
        STOCKSTILL_VISIT(obstacles, needs_cut, has_left_ground, until_next_cut, since_ground_freed_s);
}

class Hasher final : public StateVisitor {
public:
    void whole(std::string_view /*name*/, std::int64_t& value) override { mix(static_cast<std::uint64_t>(value)); }
    void real(std::string_view /*name*/, double& value) override { mix(std::bit_cast<std::uint64_t>(value)); }

    std::uint64_t value() const { return Random::scramble(hash_); }

private:
    void mix(std::uint64_t bits) { hash_ = std::rotl((hash_ ^ bits) * 0x9E3779B97F4A7C15, 29); }

    std::uint64_t hash_ = 1;
};

}  // namespace

/// Trails, past positions, views and the indexes are left out: they follow from the inputs and from earlier states.
/// So are clock readings and serial numbers, so that a round has the same hashes whenever it is played.
void describe(StateVisitor& visit, World& world) {
    STOCKSTILL_VISIT(world, seed, round_ticks, is_paused);
    for (Agent& agent : world.agents) {
        if (agent.exists()) describe_agent(visit, agent);
    }
    for (Player& player : world.players) {
        if (player.has_body) describe_player(visit, player);
    }
    for (Stimulus& stimulus : visit.sized("next_stimuli", world.next_stimuli)) {
        STOCKSTILL_VISIT(stimulus, kind, position, strength, player, maker_slot, hiding_place, about, heading);
        STOCKSTILL_VISIT(stimulus, turn, turns);
    }
    for (std::uint8_t& is_on : world.lights.are_on) visit("is_on", is_on);
    for (Evidence& evidence : visit.sized("evidence", world.evidence)) STOCKSTILL_VISIT(evidence, door, body_slot);
    if (!world.links.closed.empty()) describe_links(visit, world);
    describe_obstacles(visit, world.obstacles);
    for (Door& door : world.doors.all) {
        STOCKSTILL_VISIT(door, until_open, paused_progress_per_s, motion.state, motion.progress, motion.progress_per_s);
    }
}

std::uint64_t state_hash(const World& world) {
    Hasher hasher;
    describe(hasher, const_cast<World&>(world));
    return hasher.value();
}

}  // namespace stockstill::sim
