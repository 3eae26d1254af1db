// Lag compensation. A client keeps a stalker drawn where it caught him; nobody has seen him move since, so once the
// server has checked the claim against its own history and geometry, it puts him back there.
#include <tuple>

#include "server/sim/context.hpp"
#include "server/sim/senses/watch.hpp"

namespace stockstill::sim {
namespace {

constexpr float same_pose_m = 0.05F;
/// How far a game's walls may stand from ours without its claims being refused.
constexpr float geometry_slack_m = 0.15F;
/// How far along his path the view may be from a pose that is held just short of it: a burst of lost snapshots.
constexpr double short_of_view_s = 0.3;

const Hold* hold_on(const Agent& agent, const Player& player, const Glance& glance) {
    const auto holds = std::span(player.holds).subspan(glance.first_hold, glance.hold_count);
    const auto found = std::ranges::find(holds, agent.id, &Hold::agent);
    return found == holds.end() ? nullptr : &*found;
}

/// A wall near the camera casts a long shadow, so the slack must shift the eye as well as fatten him.
bool could_see(const Context& context, const Agent& agent, Pair& pair, const Glance& glance, Vec3 feet,
               bool is_on_a_link) {
    const Player& player = context.world.players[pair.slot];
    if (glm::distance(player.feet, feet) > agent.archetype->watched->watch_radius_m + 2) return false;
    const Figure figure = figure_of(agent, feet, 0);
    const Sampling lenient{.margin_m = 2 * geometry_slack_m, .density = 3};
    const Vec3 side = left_of(normalize_or(flat(feet - glance.frustum.eye), {0, 0, 1}));
    const auto& doors = context.world.doors.long_hiding;
    const auto is_clear = [&](Vec3 from, Vec3 to) { return shows_through(context, from, to, doors); };
    const auto is_attached = [](Vec3 /*axis*/, Vec3 /*skin*/) { return true; };
    Frustum frustum = glance.frustum;
    for (const Vec3 shift : {Vec3{0}, side, -side, up, -up}) {
        frustum.eye = glance.frustum.eye + shift * geometry_slack_m;
        // A link may lead through solid scenery, and then whatever sticks out of that shows him.
        const Sight sight = is_on_a_link ? look_for(figure, frustum, lenient, is_clear, is_attached)
                                         : look_for(context, figure, frustum, lenient, doors, pair.cover);
        if (sight == Sight::visible) return true;
    }
    return false;
}

/// The point of his path, at or just after the held pose, that this view shows.
std::optional<Vec3> find_witness(const Context& context, const Agent& agent, const Glance& glance, Pair& pair) {
    const Claim& claim = *pair.claim;
    const auto shows = [&](Vec3 feet, const Footstep& near) {
        return could_see(context, agent, pair, glance, feet, near.place.is_on_a_link());
    };
    const Vec3 spot = claim.hold.position;
    if (pair.verdict == Verdict::watching && is_at(agent, claim)) return spot;
    if (claim.hold.on_screen) return shows(spot, claim.spot) ? std::optional(spot) : std::nullopt;

    if (claim.witness && (pair.verdict == Verdict::watching || shows(*claim.witness, claim.spot))) return claim.witness;
    std::size_t age = 0;
    while (age + 1 < agent.watched->trail.size() && agent.watched->trail.before(age).first_tick > claim.spot.last_tick)
        ++age;
    // At four points at most, whatever the tick rate.
    const std::size_t stride = std::max<std::size_t>(context.world.ticks_in(short_of_view_s) / 3, 1);
    for (std::size_t ahead = 1; ahead <= 1 + 3 * stride; ahead += stride) {
        const Footstep& footstep = agent.watched->trail.before(age - std::min(age, ahead));
        if (shows(footstep.place.position, footstep)) return footstep.place.position;
        if (ahead >= age) break;
    }
    return std::nullopt;
}

HoldVerdict weigh(const Context& context, const Agent& agent, const Glance& glance, Pair& pair) {
    Claim& claim = *pair.claim;
    if (const auto passed = agent.watched->trail.passing(claim.hold.position)) {
        claim.spot = *passed;
        const Tick allowance = context.world.ticks_in(context.world.settings().fairness.max_rewind_s);
        claim.rewindable_until = std::max(claim.rewindable_until, passed->last_tick + allowance);
    } else if (claim.verdict == HoldVerdict::off_his_path) {
        return HoldVerdict::off_his_path;
    }
    claim.witness = find_witness(context, agent, glance, pair);
    if (!claim.witness) return HoldVerdict::not_in_view;
    if (is_at(agent, claim)) return HoldVerdict::accepted;
    // He may have been lunging, and a screen that has lost snapshots stops short of the blow that it has shown.
    if (claim.spot.last_tick + context.world.ticks_in(short_of_view_s) < agent.watched->last_strike_tick)
        return HoldVerdict::past_a_strike;
    return context.world.tick > claim.rewindable_until ? HoldVerdict::too_old : HoldVerdict::accepted;
}

/// A hold that will never be honoured would keep him drawn in the wrong place for the whole stare. Letting go is a
/// jump, so one that a later view may yet bear out is given time.
void consider_refusing(const World& world, const Agent& agent, Claim& claim) {
    constexpr double doubt_s = 1;
    if (claim.verdict == HoldVerdict::accepted || is_at(agent, claim)) {
        claim.in_doubt_since = long_ago;
        return;
    }
    if (claim.in_doubt_since == long_ago) claim.in_doubt_since = world.tick;
    const bool is_final = claim.verdict == HoldVerdict::too_old || claim.verdict == HoldVerdict::past_a_strike;
    if (claim.refused_tick == long_ago && (is_final || world.tick - claim.in_doubt_since >= world.ticks_in(doubt_s)))
        claim.refused_tick = world.tick;
}

/// A pose on a screen comes first, and the newest of those takes the least from him. Of poses held out of sight the
/// oldest is likeliest to be hidden from everyone. He stays at a pose that he is at.
auto preference(const Agent& agent, const Claim& claim) {
    const Tick tick = claim.spot.last_tick;
    return std::tuple(claim.hold.on_screen, is_at(agent, claim), claim.hold.on_screen ? tick : -tick);
}

/// Between two footsteps the straight line may clip a corner of the mesh, or of a link's course.
level::Place place_held(World& world, const Agent& agent, const Claim& claim) {
    level::Place place = claim.spot.place;
    if (!place.is_on_a_link())
        return navigator_of(world, agent).floor_ignoring_obstacles(claim.hold.position).value_or(place);
    const level::Passage& passage = world.level->nav_graphs[agent.archetype_index]->passages()[place.passage];
    place.position = passage.point_at(passage.along_m(claim.hold.position));
    return place;
}

void rewind(World& world, Agent& agent, const Pair& pair) {
    const Footstep& spot = pair.claim->spot;
    const level::Place place = place_held(world, agent, *pair.claim);
    emit(world, events::Rewind{agent.id, pair.player, place.position, glm::distance(agent.position(), place.position)});
    ++world.counters.rewinds;
    ++agent.status.jumps;
    if (agent.state() != AgentState::frozen) agent.yaw_deg = spot.yaw_deg;
    set_place(world, agent, place);
    agent.gait = spot.gait;
    if (agent.stoop) agent.stoop->lean = spot.lean;
    halt(agent);
    cancel_attack(agent);
    note_arrival(world, agent);

    Footstep footstep = footstep_of(world, agent);
    footstep.is_jump = true;
    agent.watched->trail.record(footstep);
}

}  // namespace

bool is_at(const Agent& agent, const Claim& claim) {
    return distance_squared(agent.position(), claim.settled_at.value_or(claim.hold.position)) <= squared(same_pose_m);
}

void examine_hold(const Context& context, const Agent& agent, const Glance& glance, Pair& pair) {
    const bool may_hold = context.world.settings().fairness.compensate && !glance.eyes_closed;
    const Hold* hold = may_hold ? hold_on(agent, context.world.players[pair.slot], glance) : nullptr;
    if (hold == nullptr) {
        pair.claim.reset();
        return;
    }
    const bool is_new = !pair.claim || pair.claim->hold.position != hold->position;
    if (is_new) pair.claim.emplace();
    pair.claim->hold = *hold;
    pair.claim->verdict = weigh(context, agent, glance, pair);
    consider_refusing(context.world, agent, *pair.claim);
    if (is_new) ++context.counters.holds[static_cast<std::size_t>(pair.claim->verdict)];
}

void settle_on_a_hold(World& world, Agent& agent) {
    Pair* chosen = nullptr;
    bool is_seen_where_he_is = false;
    for (Pair& pair : agent.watched->pairs) {
        if (!pair.claim || pair.claim->verdict != HoldVerdict::accepted) {
            is_seen_where_he_is = is_seen_where_he_is || pair.verdict == Verdict::watching;
            continue;
        }
        // A claim that has to wait its turn does not age while he stands frozen.
        if (agent.state() == AgentState::frozen && !is_at(agent, *pair.claim)) ++pair.claim->rewindable_until;
        if (chosen == nullptr || preference(agent, *pair.claim) > preference(agent, *chosen->claim)) chosen = &pair;
    }
    if (chosen == nullptr || is_seen_where_he_is || agent.attack.pending || is_at(agent, *chosen->claim)) return;
    rewind(world, agent, *chosen);
    chosen->claim->settled_at = agent.position();
    agent.watched->was_put_back = true;
}

}  // namespace stockstill::sim
