// A best-first search of a ground grid that its caller drives, a point at a time, so that it can stop for the tick.
#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "server/space/ground_grid.hpp"

namespace stockstill::level {

/// What a search makes of one point. It asks once, when it first comes next to it.
struct Appraisal {
    float per_metre = 1;    // infinite where it may not go
    bool is_noted = false;  // the caller's own mark
};

/// It keeps its memory from one search to the next.
class GroundSearch {
public:
    struct Visit {
        float cost = INFINITY;
        Appraisal appraisal;
        GroundPoint parent = no_point;
        GroundPoint point = no_point;
        bool is_closed = false;
    };

    /// `appraise(point)` gives an Appraisal. `rank(point, cost)` orders the points, lowest first, and
    /// is never negative.
    template <typename Appraise, typename Rank>
    void start(GroundGrid& grid, const Navigator& navigator, const Place& from, Appraise appraise, Rank rank) {
        visits_.clear();
        open_.clear();
        closed_.clear();
        const auto steps = grid.steps_from(from, navigator);
        take(grid, navigator, steps, from, no_point, appraise, rank);
    }

    /// The rank of the next point, if there is one.
    std::optional<float> next_rank() {
        while (!open_.empty() && visit(static_cast<GroundPoint>(open_.front())).is_closed) pop();
        if (open_.empty()) return std::nullopt;
        return std::bit_cast<float>(static_cast<std::uint32_t>(open_.front() >> 32U));
    }

    /// Closes the point that `next_rank` spoke of, and opens its neighbours.
    template <typename Appraise, typename Rank>
    GroundPoint advance(GroundGrid& grid, const Navigator& navigator, Appraise appraise, Rank rank) {
        const GroundPoint point = pop();
        visits_[slots_[point]].is_closed = true;
        closed_.push_back(point);
        const auto steps = grid.steps_from(point, navigator);
        take(grid, navigator, steps, grid.place(point), point, appraise, rank);
        return point;
    }

    /// Of a point that this search has come next to. It lasts until the search goes on.
    const Visit& visit(GroundPoint point) const { return visits_[slots_[point]]; }
    /// Each comes after its parent.
    std::span<const GroundPoint> closed() const { return closed_; }

    void way_to(GroundPoint end, std::vector<GroundPoint>& way) const {
        way.clear();
        for (GroundPoint point = end; point != no_point; point = visit(point).parent) way.push_back(point);
        std::ranges::reverse(way);
    }

private:
    GroundPoint pop() {
        std::ranges::pop_heap(open_, std::greater());
        const auto point = static_cast<GroundPoint>(open_.back());
        open_.pop_back();
        return point;
    }

    template <typename Appraise, typename Rank>
    void take(const GroundGrid& grid, const Navigator& navigator, std::span<const GroundStep> steps,
              const Place& from_place, GroundPoint from, Appraise appraise, Rank rank) {
        const bool minds_obstacles = navigator.has_obstacles();
        if (slots_.size() < grid.size()) slots_.resize(grid.size());
        const Visit here = from == no_point ? Visit{0} : visit(from);
        for (const GroundStep& step : steps) {
            std::uint32_t& slot = slots_[step.to];
            if (slot >= visits_.size() || visits_[slot].point != step.to) {
                slot = visits_.size();
                visits_.push_back({.appraisal = appraise(step.to), .point = step.to});
            }
            Visit& next = visits_[slot];
            const float first_per_metre = from == no_point ? next.appraisal.per_metre : here.appraisal.per_metre;
            const float cost = here.cost + step.length_m * (first_per_metre + next.appraisal.per_metre) / 2;
            // Ground that it may not enter is never cheaper. Few steps are, so this branch is easy to predict.
            if (!(cost < next.cost)) continue;
            if (next.is_closed || (minds_obstacles && navigator.is_obstructed(from_place, grid.place(step.to))))
                continue;
            next.cost = cost;
            next.parent = from;
            open_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(rank(step.to, cost))} << 32U | step.to);
            std::ranges::push_heap(open_, std::greater());
        }
    }

    std::vector<Visit> visits_;
    /// By point: where its visit is, if that visit names the point. So nothing here is cleared between searches.
    std::vector<std::uint32_t> slots_;
    std::vector<std::uint64_t> open_;  // a rank's bits, which sort as it does, and then the point
    std::vector<GroundPoint> closed_;
};

}  // namespace stockstill::level
