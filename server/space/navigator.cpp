#include "server/space/navigator.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <span>
#include <utility>

#include "protocol/base/prefetch.hpp"
#include "server/space/navigator_state.hpp"
#include "server/space/polygon_query.hpp"

namespace stockstill::level {

Navigator::State::State(std::shared_ptr<const NavOverlay> shared)
    : overlay(std::move(shared)), graph(overlay->graph()), cuts(overlay->cuts()) {
    constexpr int unused_search_nodes = 4;  // the search is our own, but Detour insists on a pool
    if (dtStatusFailed(query.init(&graph.detour_mesh(), unused_search_nodes))) throw std::bad_alloc();
}

namespace {

template <typename Visit>
void for_each_cell(const dtNavMeshQuery& query, const NavCuts& cuts, Vec3 centre, Vec3 half_size, Visit visit) {
    for_each_polygon(query, centre, half_size, [&](PolygonRef polygon) { cuts.for_each_cell(polygon, visit); });
}

}  // namespace

Place Navigator::State::closest_on(CellRef cell, Vec3 point) const {
    const PolygonRef polygon = cuts.polygon_of(cell);
    if (NavCuts::is_piece(cell)) point = at_height(cuts.outline_of(cell).nearest_to(on_ground(point)), point.y);
    Place closest{point, polygon};
    query.closestPointOnPoly(polygon, glm::value_ptr(point), glm::value_ptr(closest.position), nullptr);
    return closest;
}

Place Navigator::State::outside_locked_door(const Place& from) const {
    const Place& place = from.is_on_a_link() ? graph.passages()[from.passage].exit : from;
    const DoorIndex door = graph.facts(place.polygon).door;
    if (!overlay->is_locked(door)) return place;
    const TurnedBox& box = graph.door_boxes()[door];
    Place best = place;
    float best_squared = INFINITY;
    for_each_cell(query, cuts, place.position,
                  Vec3{std::min(box.half_size.x, box.half_size.z) + 2 * graph.body().radius_m + 1}, [&](CellRef near) {
                      if (overlay->is_locked(graph.facts(cuts.polygon_of(near)).door)) return;
                      const Place exit = closest_on(near, place.position);
                      const bool is_his_side =
                          (depth_through(box, exit.position) >= 0) == (depth_through(box, place.position) >= 0);
                      if (!is_his_side || distance_squared(exit.position, place.position) >= best_squared) return;
                      best = exit;
                      best_squared = distance_squared(exit.position, place.position);
                  });
    return best;
}

Navigator::Navigator(std::shared_ptr<const NavOverlay> overlay) : state_(std::make_unique<State>(std::move(overlay))) {}
Navigator::Navigator(std::shared_ptr<const NavGraph> graph)
    : Navigator(std::make_shared<const NavOverlay>(std::move(graph))) {}
Navigator::Navigator(Navigator&&) noexcept = default;
Navigator& Navigator::operator=(Navigator&&) noexcept = default;
Navigator::~Navigator() = default;

void Navigator::prefetch(PolygonRef polygon) const {
    stockstill::prefetch(&state_->graph.facts(polygon), sizeof(PolygonFacts));
}

DoorIndex Navigator::door_at(PolygonRef polygon) const {
    return state_->graph.facts(polygon).door;
}

std::optional<Place> Navigator::State::nearest_floor(Vec3 point, bool minds_obstacles) const {
    constexpr float aside_m = 1;
    constexpr float below_m = 2;
    constexpr float slack_m = 0.1F;
    const float above_m = graph.body().step_m;
    std::optional<Place> best;
    float best_cost = INFINITY;
    const Vec3 centre = point + up * ((above_m - below_m) / 2);
    const Vec3 half_size = Vec3{aside_m, (above_m + below_m) / 2, aside_m} + slack_m;
    const auto consider = [&](CellRef cell) {
        const Place place = closest_on(cell, point);
        const Vec3 offset = glm::abs(place.position - centre);
        const float cost = distance_squared(place.position, point);
        if (glm::length(flat(offset)) > half_size.x || offset.y > half_size.y || cost >= best_cost) return;
        best = place;
        best_cost = cost;
    };
    for_each_polygon(query, centre, half_size, [&](PolygonRef polygon) {
        minds_obstacles ? cuts.for_each_cell(polygon, consider) : consider(polygon);
    });
    return best;
}

std::optional<Place> Navigator::floor_near(Vec3 point) const {
    return state_->nearest_floor(point, true);
}

std::optional<Place> Navigator::floor_ignoring_obstacles(Vec3 point) const {
    return state_->nearest_floor(point, false);
}

std::optional<Place> Navigator::floor_near(Vec3 point, const Place& close_by) const {
    const bool is_level = std::abs(point.y - close_by.position.y) <= underfoot_m;
    const std::optional<Place> place = is_level ? state_->walk_straight(close_by, point) : std::nullopt;
    return place ? place : floor_near(point);
}

std::optional<Place> Navigator::reachable_near(const Place& from, Vec3 point, float radius_m,
                                               const std::function<bool(Vec3)>& will_do) const {
    constexpr std::size_t most_tried = 24;
    const CellRef start = state_->start_cell(from);
    const auto distance_of = [point](const Place& place) { return distance_squared(place.position, point); };
    std::array<Place, most_tried + 1> nearest;
    auto kept_end = nearest.begin();
    for_each_cell(state_->query, state_->cuts, point, Vec3{radius_m}, [&](CellRef cell) {
        if (!state_->overlay->leads(start, cell)) return;
        const Place place = state_->closest_on(cell, point);
        if (distance_of(place) >= squared(radius_m)) return;
        const auto rank = std::ranges::upper_bound(nearest.begin(), kept_end, distance_of(place), {}, distance_of);
        std::move_backward(rank, kept_end, kept_end + 1);
        *rank = place;
        if (kept_end != nearest.begin() + (will_do ? most_tried : 1)) ++kept_end;
    });
    const auto found = std::find_if(nearest.begin(), kept_end,
                                    [&](const Place& place) { return !will_do || will_do(place.position); });
    return found == kept_end ? std::nullopt : std::optional(*found);
}

bool Navigator::are_connected(const Place& from, const Place& to) const {
    const CellRef start = state_->start_cell(from);
    if (!to.is_on_a_link()) return state_->overlay->leads(start, state_->cuts.cell_at(to));
    const Passage& passage = state_->graph.passages()[to.passage];
    return state_->is_further_along(from, to) ||
           (state_->overlay->is_open(passage) && state_->overlay->leads(start, state_->cuts.cell_at(passage.entry)));
}

Place Navigator::slide(const Place& from, Vec3 towards) const {
    if (from.is_on_a_link()) return from;
    if (const std::optional<Place> reached = state_->walk_straight(from, towards)) return *reached;
    if (state_->cuts.any()) return state_->slide_round_obstacles(from, towards);
    State::SlidOver polygons{};
    return state_->slide_on_mesh(from, towards, polygons);
}

Place Navigator::State::slide_on_mesh(const Place& from, Vec3 towards, SlidOver& polygons) const {
    int count = 0;
    Vec3 reached = from.position;
    query.moveAlongSurface(from.polygon, glm::value_ptr(from.position), glm::value_ptr(towards), &any_floor,
                           glm::value_ptr(reached), polygons.data(), &count, static_cast<int>(polygons.size()));
    // Detour can land on a far wall when the start is a hair outside its polygon.
    const bool overshot =
        glm::length(flat(reached - from.position)) > glm::length(flat(towards - from.position)) + 0.01F;
    if (count == 0 || overshot) return from;
    const PolygonRef polygon = polygons[count - 1];
    const bool is_level = count == 1 && graph.facts(polygon).is_flat;
    reached.y = is_level ? from.position.y : closest_on(polygon, reached).position.y;
    return {reached, polygon};
}

float Navigator::height_at(PolygonRef polygon, Vec3 point) const {
    return state_->closest_on(polygon, point).position.y;
}

void Navigator::outline_of(PolygonRef polygon, Outline& outline) const {
    const dtMeshTile* tile = nullptr;
    const dtPoly* shape = nullptr;
    state_->graph.detour_mesh().getTileAndPolyByRefUnsafe(polygon, &tile, &shape);
    outline.is_flat = state_->graph.facts(polygon).is_flat;
    outline.corners.clear();
    outline.openings.clear();
    for (const std::size_t vertex : std::span(shape->verts, shape->vertCount))
        outline.corners.push_back(glm::make_vec3(&tile->verts[3 * vertex]));
    for (unsigned index = shape->firstLink; index != DT_NULL_LINK; index = tile->links[index].next) {
        const dtLink& link = tile->links[index];
        const auto along = [&](float parts) {
            return glm::mix(outline.corners[link.edge], outline.corners[(link.edge + 1) % shape->vertCount],
                            parts / UINT8_MAX);
        };
        // A neighbour in the next tile may share only a part of the edge, which is given in 255ths.
        const bool is_whole = link.side == UINT8_MAX;
        outline.openings.push_back(
            {link.ref, along(is_whole ? 0 : link.bmin), along(is_whole ? UINT8_MAX : link.bmax)});
    }
}

const NavGraph& Navigator::graph() const {
    return state_->graph;
}

float Navigator::cost_per_metre(const Place& place) const {
    const PolygonCosts costs{*state_->overlay};
    if (!place.is_on_a_link()) {
        const PolygonFacts& facts = state_->graph.facts(place.polygon);
        return costs.is_barred(facts) || is_in_an_obstacle(place) ? INFINITY : facts.cost;
    }
    const Passage& passage = state_->graph.passages()[place.passage];
    return costs.through(passage) ? passage.cost : INFINITY;
}

std::vector<Vec3> Navigator::triangles() const {
    return state_->graph.triangles();
}

}  // namespace stockstill::level
