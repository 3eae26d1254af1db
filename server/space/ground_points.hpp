// Points about a metre apart over the floor that one body can walk, and the straight steps between them. A polygon can
// be a whole tile wide, so whatever varies across a room, such as who can see it, is searched for on these.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "server/space/navigator.hpp"

namespace stockstill::level {

using GroundPoint = std::uint32_t;
constexpr GroundPoint no_point = UINT32_MAX;

struct GroundStep {
    GroundPoint to = no_point;
    float length_m = 0;
};

/// They lie round each polygon's edge as well as inside it, so that they are joined wherever the mesh is, however
/// narrow the way. A link is a chain of points. They know nothing of what a match can change: searches ask about locks,
/// closed links and obstacles.
class GroundPoints {
public:
    /// Grown everywhere. Null if the floor is too large for that many points.
    static std::shared_ptr<const GroundPoints> whole(const Navigator& navigator, std::size_t most_points);

    /// Makes whatever is still missing for the steps from there.
    void grow_round(GroundPoint point, const Navigator& navigator);
    void grow_round(const Place& place, const Navigator& navigator);

    // From where they have been grown round.
    std::span<const GroundStep> steps_from(GroundPoint point) const {
        return {steps_.data() + points_[point].first_step, points_[point].step_count};
    }
    void add_steps_from(const Place& place, const NavGraph& graph, std::vector<GroundStep>& steps) const;

    const Place& place(GroundPoint point) const { return points_[point].place; }
    std::size_t size() const { return points_.size(); }
    /// Points made and pairs of them tried, so far.
    std::uint64_t work() const { return work_; }

private:
    struct Point {
        Place place;
        GroundPoint next_in_cell = no_point;
        std::uint32_t first_step = UINT32_MAX;  // until it is grown round
        std::uint32_t step_count = 0;
        PassageIndex leads_into = no_passage;  // if this is its entry
    };
    struct Patch {
        std::vector<Opening> openings;
        bool has_neighbours = false;  // with their points made
    };

    Patch& patch_of(PolygonRef polygon, const Navigator& navigator);
    void add_points(PolygonRef polygon, const Navigator& navigator);
    void add_point(const Place& place, PassageIndex leads_into = no_passage);
    void add_chain(PassageIndex index, const NavGraph& graph);
    GroundStep step_along(PassageIndex index, Vec3 from, const NavGraph& graph) const;
    /// Returns how many points it tried.
    std::uint64_t add_steps_over_floor(const Place& from, std::vector<GroundStep>& steps) const;

    std::vector<Point> points_;
    std::vector<GroundStep> steps_;
    std::unordered_map<PolygonRef, Patch> patches_;
    std::unordered_map<std::uint64_t, GroundPoint> first_in_cell_;
    /// The first point along each passage. The rest follow it, and the last is its exit.
    std::unordered_map<PassageIndex, GroundPoint> chains_;
    Outline outline_;
    std::uint64_t work_ = 0;
};

}  // namespace stockstill::level
