// The stalker is taller than the doorways that he uses, so he feels ahead along his path for what to duck under.
#include "server/sim/stalker.hpp"
#include "server/sim/world.hpp"

namespace stockstill::sim {
namespace {

/// Sweeps every height between his stooped and his upright head: one sphere could pass over a low beam, or lie wholly
/// inside a thick ceiling and touch no face of it.
bool would_hit_his_head(const World& world, const Agent& agent, Vec3 from, Vec3 to) {
    const level::StalkerTuning& tuning = agent.archetype->stalker;
    const float radius_m = std::max(tuning.head_radius_m, 0.05F);
    const float lowest_m = tuning.stooped_height_m + radius_m;
    for (float height_m = agent.archetype->height_m - radius_m;;
         height_m = std::max(height_m - 2 * radius_m, lowest_m)) {
        if (world.level->occluders->sweep_hits(from + up * height_m, to + up * height_m, radius_m)) return true;
        if (height_m <= lowest_m) return false;
    }
}

/// How far along a line that does hit he can go first, erring short.
float clear_part_m(const World& world, const Agent& agent, Vec3 from, Vec3 to) {
    const Vec3 start = from;
    while (distance_squared(from, to) > squared(0.4F)) {
        const Vec3 middle = (from + to) / 2.0F;
        (would_hit_his_head(world, agent, from, middle) ? to : from) = middle;
    }
    return glm::distance(start, from);
}

/// The next bend of his path after `index`, which is left pointing past it.
Vec3 next_bend(const std::vector<level::Waypoint>& waypoints, std::size_t& index, Vec3 from) {
    Vec3 bend = waypoints[index++].position;
    for (; index < waypoints.size(); ++index) {
        const Vec3 further = waypoints[index].position;
        if (distance_squared(glm::mix(from, further, share_along(from, further, bend)), bend) > 1e-5F) break;
        bend = further;
    }
    return bend;
}

}  // namespace

void sweep_for_headroom(World& world, const Agent& agent, Stalker& stalker) {
    const level::Archetype& body = *agent.archetype;
    const Mover& mover = agent.mover;
    Headroom& headroom = stalker.headroom;
    const bool is_going = mover.progress == Progress::under_way && mover.has_path;
    // His back is still under a lintel that his head has passed.
    const Vec3 behind = agent.position() - headroom.heading * (headroom.is_low ? body.radius_m : 0);
    const bool is_under = (!is_going || headroom.is_low) && would_hit_his_head(world, agent, behind, agent.position());
    headroom.from = agent.position();
    headroom.is_low = is_under;
    headroom.clear_m = is_under ? 0 : INFINITY;
    if (!is_going) headroom.heading = Vec3{0};
    if (!is_going || is_under) return;

    const float lead_s = body.stalker.stoop_check_s + body.stalker.stoop_blend_s + 2 * world.dt();
    const float reach_m = speed_of(agent, mover.trip.gait) * lead_s + body.radius_m;
    Vec3 from = agent.position();
    float swept_m = 0;
    for (std::size_t index = mover.stretch + 1; index < mover.path.waypoints.size() && swept_m < reach_m;) {
        const Vec3 bend = next_bend(mover.path.waypoints, index, from);
        const float length_m = std::min(glm::distance(from, bend), reach_m - swept_m);
        const Vec3 to = from + normalize_or(bend - from, Vec3{0}) * length_m;
        if (would_hit_his_head(world, agent, from, to)) {
            headroom.is_low = true;
            headroom.clear_m = swept_m + (stalker.posture.lean < 1 ? clear_part_m(world, agent, from, to) : 0);
            return;
        }
        swept_m += std::max(length_m, 1e-3F);
        from = to;
    }
}

bool has_headroom_for(World& world, const Agent& agent, Stalker& stalker, Vec3 next) {
    Headroom& headroom = stalker.headroom;
    const Vec3 heading = normalize_or(flat(next - agent.position()), headroom.heading);
    // Setting off or swerving, he cannot wait for the next sweep.
    if (glm::dot(heading, headroom.heading) < 0.8F) sweep_for_headroom(world, agent, stalker);
    headroom.heading = heading;
    const float step_m = glm::distance(agent.position(), next);
    if (headroom.is_low && stalker.posture.lean < 1 && headroom.clear_m < step_m) return false;
    headroom.clear_m -= step_m;
    return true;
}

void update_stoop(World& world, const Agent& agent, Stalker& stalker) {
    const level::StalkerTuning& tuning = agent.archetype->stalker;
    Headroom& headroom = stalker.headroom;
    if (agent.state() == AgentState::frozen) {
        headroom.heading = Vec3{0};
        return;
    }
    if (headroom.until_next_sweep.advance(world.dt_s)) {
        headroom.until_next_sweep.repeat(tuning.stoop_check_s);
        const bool is_settled = headroom.from == agent.position() && headroom.heading == Vec3{0} && !headroom.is_low;
        if (!is_settled) sweep_for_headroom(world, agent, stalker);
    }
    const float most = world.dt() / std::max(tuning.stoop_blend_s, world.dt());
    stalker.posture.lean = approach(stalker.posture.lean, headroom.is_low ? 1 : 0, most);
}

}  // namespace stockstill::sim
