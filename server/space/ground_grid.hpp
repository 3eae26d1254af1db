// The ground points that a search goes over. Where the level has made them all, every match shares those. On a larger
// floor each grid makes its own, as searches first come near.
#pragma once

#include "server/space/ground_points.hpp"

namespace stockstill::level {

class GroundGrid {
public:
    /// The graph must outlive it.
    explicit GroundGrid(const NavGraph& graph)
        : own_(graph.whole_ground() != nullptr ? nullptr : std::make_unique<GroundPoints>()),
          points_(own_ ? own_.get() : graph.whole_ground()) {}

    /// Each span lasts until the next call.
    std::span<const GroundStep> steps_from(GroundPoint point, const Navigator& navigator) {
        if (own_) own_->grow_round(point, navigator);
        return points_->steps_from(point);
    }
    std::span<const GroundStep> steps_from(const Place& place, const Navigator& navigator) {
        if (own_) own_->grow_round(place, navigator);
        scratch_steps_.clear();
        points_->add_steps_from(place, navigator.graph(), scratch_steps_);
        return scratch_steps_;
    }

    const Place& place(GroundPoint point) const { return points_->place(point); }
    std::size_t size() const { return points_->size(); }
    bool has_grown_past(std::size_t most_points) const { return own_ && size() > most_points; }
    /// It goes up as the grid grows.
    std::uint64_t work() const { return points_->work(); }

private:
    std::unique_ptr<GroundPoints> own_;
    const GroundPoints* points_;
    std::vector<GroundStep> scratch_steps_;
};

}  // namespace stockstill::level
