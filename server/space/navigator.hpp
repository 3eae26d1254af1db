// Finds places and paths on a shared navigation graph, as one match's overlay leaves it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/space/nav_overlay.hpp"
#include "server/space/path.hpp"

namespace stockstill::level {

/// One worker's: it owns only scratch space, which const queries use too. Any number of navigators may run at once on
/// one overlay, while nobody changes it.
class Navigator {
public:
    /// It sees each later change to the overlay.
    explicit Navigator(std::shared_ptr<const NavOverlay> overlay);
    /// With every door unlocked for good.
    explicit Navigator(std::shared_ptr<const NavGraph> graph);
    Navigator(Navigator&&) noexcept;
    Navigator& operator=(Navigator&&) noexcept;
    ~Navigator();

    const NavGraph& graph() const;
    /// Starts fetching what a step on that polygon will read.
    void prefetch(PolygonRef polygon) const;
    DoorIndex door_at(PolygonRef polygon) const;

    /// The nearest floor within 1 m aside and 2 m below (and a step above).
    std::optional<Place> floor_near(Vec3 point) const;
    /// The same, found sooner if a place close by is known.
    std::optional<Place> floor_near(Vec3 point, const Place& close_by) const;
    /// The same as if there were no obstacles, for someone who may be under one.
    std::optional<Place> floor_ignoring_obstacles(Vec3 point) const;
    /// The nearest place to `point`, within `radius_m`, that can be walked to from `from`. `will_do` is asked about
    /// each polygon's nearest point in turn, up to a limit.
    std::optional<Place> reachable_near(const Place& from, Vec3 point, float radius_m,
                                        const std::function<bool(Vec3)>& will_do = {}) const;
    /// Whether `to` can be reached from `from`, in that direction. Costs no search. Locked doors and obstacles
    /// are walls.
    bool are_connected(const Place& from, const Place& to) const;

    /// The nearest point within `radius_m` of a ladder or a crawl that can be reached from `from`.
    std::optional<Place> link_near(const Place& from, Vec3 point, float radius_m) const;

    /// Plans through open links and round locked doors, and round the `avoid` polygon and `avoid_link` if there is
    /// another way. From a place on a link it goes on to that link's exit. Returns the work done, in polygons visited.
    std::uint32_t find_path(const Place& from, const Place& to, Path& path, PolygonRef avoid = 0,
                            LinkIndex avoid_link = no_link);
    /// Far cheaper, but finds only a straight way over level floor. If it finds none, `path` is left unusable.
    bool find_straight_path(const Place& from, Vec3 to, Path& path) const;

    /// Moves towards a nearby point, sliding along walls. It passes doors, which are the caller's to respect.
    /// On a link there is nowhere to slide to.
    Place slide(const Place& from, Vec3 towards) const;
    /// The floor's height under a point of that polygon.
    float height_at(PolygonRef polygon, Vec3 point) const;

    void outline_of(PolygonRef polygon, Outline& outline) const;
    /// What a metre there costs a path. Infinite if he may not go there.
    float cost_per_metre(const Place& place) const;
    bool may_enter(const Place& place) const { return cost_per_metre(place) < INFINITY; }

    bool has_obstacles() const;
    bool is_in_an_obstacle(const Place& place) const;
    /// For someone whom obstacles cover, the direction in which the shortest way out starts, if there is a way.
    std::optional<Vec3> way_out_of_obstacles(const Place& from) const;
    /// Whether an obstacle now stands across these stretches of a path.
    bool is_obstructed(std::span<const Waypoint> waypoints) const;
    /// Whether one stands on the straight line between two places on the same or neighbouring polygons.
    bool is_obstructed(const Place& from, const Place& to) const;

    /// The mesh's surface, three corners to a triangle, for drawing.
    std::vector<Vec3> triangles() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace stockstill::level
