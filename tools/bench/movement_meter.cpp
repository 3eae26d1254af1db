#include "tools/bench/movement_meter.hpp"

#include <algorithm>

namespace stockstill::bench {
namespace {

constexpr double slowest_walk_mps = 0.3;
constexpr double fastest_walk_mps = 10;
constexpr float overlap_depth_m = 0.1F;
constexpr std::uint64_t ticks_per_overlap_count = 10;
constexpr float headway_m = 0.5F;
constexpr double stuck_after_s = 5;

}  // namespace

void MovementMeter::observe(std::span<const Body> bodies, std::uint64_t markers_reached) {
    totals_.markers_reached += markers_reached;
    if (tracks_.empty()) {
        for (const Body& body : bodies) tracks_.push_back({body.position, body.position});
    } else {
        for (std::size_t index = 0; index < bodies.size(); ++index) follow(bodies[index], tracks_[index]);
    }
    if (ticks_++ % ticks_per_overlap_count == 0) count_overlaps(bodies);
}

Movement MovementMeter::result() const {
    Movement movement = totals_;
    if (steps_ > 0) movement.moving_share = static_cast<double>(moving_steps_) / static_cast<double>(steps_);
    if (overlap_counts_ > 0) movement.overlaps /= static_cast<double>(overlap_counts_);
    movement.stuck = std::ranges::count_if(tracks_, &Track::was_stuck);
    return movement;
}

void MovementMeter::follow(const Body& body, Track& track) {
    const double step_m = glm::distance(track.position, body.position);
    track.position = body.position;
    ++steps_;
    if (step_m >= slowest_walk_mps * dt_s_ && step_m <= fastest_walk_mps * dt_s_) {
        ++moving_steps_;
        totals_.walked_m += step_m;
    }
    track.held_up_s += dt_s_;
    if (!body.has_somewhere_to_go || glm::distance(track.anchor, body.position) >= headway_m) {
        track.anchor = body.position;
        track.held_up_s = 0;
    }
    track.was_stuck = track.was_stuck || track.held_up_s >= stuck_after_s;
}

void MovementMeter::count_overlaps(std::span<const Body> bodies) {
    ++overlap_counts_;
    float widest_m = 0;
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        if (bodies[index].is_present) grid_.add(bodies[index].position, index);
        widest_m = std::max(widest_m, bodies[index].radius_m);
    }
    grid_.rebuild();
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        const Body& body = bodies[index];
        if (!body.is_present) continue;
        grid_.for_each_near(body.position, body.radius_m + widest_m, [&](std::uint32_t other, Vec3 position) {
            const float depth_m = body.radius_m + bodies[other].radius_m - glm::distance(body.position, position);
            if (other > index && depth_m > overlap_depth_m) ++totals_.overlaps;
        });
    }
}

}  // namespace stockstill::bench
