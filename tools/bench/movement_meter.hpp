// Proof of work: how well a crowd moved, judged from positions alone and by one rule for both sides.
#pragma once

#include <span>
#include <vector>

#include "protocol/base/math.hpp"
#include "server/sim/spatial_grid.hpp"

namespace stockstill::bench {

struct Body {
    Vec3 position{0};
    float radius_m = 0;
    bool is_present = true;  // a corpse is in nobody's way
    bool has_somewhere_to_go = false;
};

struct Movement {
    double walked_m = 0;      // jumps, such as a respawn, left out
    double moving_share = 0;  // of all agents, on the average tick
    double overlaps = 0;      // pairs more than 10 cm into each other, at the average moment
    std::uint64_t stuck = 0;  // agents who at some time tried for 5 s and never got 0.5 m away
    std::uint64_t markers_reached = 0;
};

class MovementMeter {
public:
    explicit MovementMeter(double dt_s) : dt_s_(dt_s) {}

    /// On every tick, with the same bodies in the same order.
    void observe(std::span<const Body> bodies, std::uint64_t markers_reached);
    Movement result() const;

private:
    struct Track {
        Vec3 position{0};
        Vec3 anchor{0};
        double held_up_s = 0;
        bool was_stuck = false;
    };

    void follow(const Body& body, Track& track);
    void count_overlaps(std::span<const Body> bodies);

    double dt_s_;
    std::vector<Track> tracks_;
    sim::SpatialGrid grid_{4};
    Movement totals_;
    std::uint64_t ticks_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t moving_steps_ = 0;
    std::uint64_t overlap_counts_ = 0;
};

}  // namespace stockstill::bench
