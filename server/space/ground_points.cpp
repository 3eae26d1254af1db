#include "server/space/ground_points.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace stockstill::level {
namespace {

constexpr float point_spacing_m = 1;
/// A diagonal, and a little over.
constexpr float longest_step_m = 1.5F;
/// Nearer to the edge than this, the edge's own points will do.
constexpr float edge_band_m = 0.3F;
constexpr float point_inset_m = 0.01F;

int ground_cell_of(float coordinate_m) {
    return static_cast<int>(std::floor(coordinate_m / longest_step_m));
}

std::uint64_t ground_cell_key(int column, int row) {
    return std::uint64_t{static_cast<std::uint32_t>(column)} << 32U | static_cast<std::uint32_t>(row);
}

/// Over the ground, and signed by the side that the point is on.
float offset_from_line_m(Vec3 first, Vec3 second, Vec3 point) {
    return glm::dot(left_of(normalize_or(flat(second - first), Vec3{0})), point - first);
}

/// Both polygons are convex, so a line that goes through the opening stays on them.
bool passes_through(const Opening& opening, Vec3 from, Vec3 to) {
    constexpr float slack_m = 3 * point_inset_m;
    const float before_m = std::abs(offset_from_line_m(opening.first, opening.second, from));
    const float after_m = std::abs(offset_from_line_m(opening.first, opening.second, to));
    const Vec3 crossing = flat(glm::mix(from, to, before_m / (before_m + after_m + 1e-6F)));
    const Vec3 first = flat(opening.first);
    const Vec3 second = flat(opening.second);
    return distance_squared(crossing, glm::mix(first, second, share_along(first, second, crossing))) <=
           squared(slack_m);
}

bool is_well_inside(std::span<const Vec3> corners, Vec3 centre, Vec3 point) {
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Vec3 first = corners[corner];
        const Vec3 second = corners[(corner + 1) % corners.size()];
        const float inwards = offset_from_line_m(first, second, centre) < 0 ? -1 : 1;
        if (inwards * offset_from_line_m(first, second, point) < edge_band_m) return false;
    }
    return true;
}

int points_along(const Passage& passage) {
    constexpr float most = 64;
    return static_cast<int>(std::clamp(std::ceil(passage.length_m / point_spacing_m), 2.0F, most));
}

std::optional<PassageIndex> way_back_from(const Place& on_a_link, const NavGraph& graph) {
    const Passage& passage = graph.passages()[on_a_link.passage];
    return passage.back == no_passage || passage.is_airborne() ? std::nullopt : std::optional(passage.back);
}

}  // namespace

std::shared_ptr<const GroundPoints> GroundPoints::whole(const Navigator& navigator, std::size_t most_points) {
    // Several times the usual. Many floors, one over another, take more.
    constexpr std::uint64_t most_work_per_point = 400;
    const auto ground = std::make_shared<GroundPoints>();
    for (const PolygonRef polygon : navigator.graph().polygons()) {
        ground->patch_of(polygon, navigator);
        if (ground->size() > most_points) return nullptr;
    }
    for (GroundPoint point = 0; point < ground->size(); ++point) {
        ground->grow_round(point, navigator);
        if (ground->work() > most_work_per_point * most_points) return nullptr;
    }
    ground->points_.shrink_to_fit();
    ground->steps_.shrink_to_fit();
    return ground;
}

void GroundPoints::grow_round(GroundPoint point, const Navigator& navigator) {
    if (points_[point].first_step != UINT32_MAX) return;
    const std::size_t first = steps_.size();
    const Place here = place(point);
    if (here.is_on_a_link()) {
        steps_.push_back({point + 1, glm::distance(here.position, place(point + 1).position)});
    } else {
        grow_round(here, navigator);
        work_ += add_steps_over_floor(here, steps_);
    }
    if (const PassageIndex passage = points_[point].leads_into; passage != no_passage) {
        add_chain(passage, navigator.graph());
        steps_.push_back(step_along(passage, here.position, navigator.graph()));
    }
    points_[point].first_step = first;
    points_[point].step_count = steps_.size() - first;
}

void GroundPoints::grow_round(const Place& place, const Navigator& navigator) {
    if (place.is_on_a_link()) {
        add_chain(place.passage, navigator.graph());
        if (const auto back = way_back_from(place, navigator.graph())) add_chain(*back, navigator.graph());
        return;
    }
    Patch& patch = patch_of(place.polygon, navigator);
    if (std::exchange(patch.has_neighbours, true)) return;
    for (const Opening& opening : patch.openings) patch_of(opening.to, navigator);
}

void GroundPoints::add_steps_from(const Place& place, const NavGraph& graph, std::vector<GroundStep>& steps) const {
    if (place.is_on_a_link()) {
        steps.push_back(step_along(place.passage, place.position, graph));
        if (const auto back = way_back_from(place, graph)) steps.push_back(step_along(*back, place.position, graph));
    } else {
        add_steps_over_floor(place, steps);
    }
}

void GroundPoints::add_point(const Place& place, PassageIndex leads_into) {
    const std::uint64_t cell = ground_cell_key(ground_cell_of(place.position.x), ground_cell_of(place.position.z));
    GroundPoint& first = first_in_cell_.try_emplace(cell, no_point).first->second;
    points_.push_back({.place = place, .next_in_cell = first, .leads_into = leads_into});
    first = points_.size() - 1;
}

void GroundPoints::add_chain(PassageIndex index, const NavGraph& graph) {
    if (!chains_.try_emplace(index, points_.size()).second) return;
    const Passage& passage = graph.passages()[index];
    const int count = points_along(passage);
    for (int point = 1; point < count; ++point) {
        const float along_m = passage.length_m * static_cast<float>(point) / static_cast<float>(count);
        points_.push_back({{passage.point_at(along_m), passage.exit.polygon, index}});
    }
    points_.push_back({passage.exit});
    work_ += 4 * static_cast<std::uint64_t>(count);
}

GroundStep GroundPoints::step_along(PassageIndex index, Vec3 from, const NavGraph& graph) const {
    const Passage& passage = graph.passages()[index];
    const int count = points_along(passage);
    const auto passed = static_cast<int>(passage.along_m(from) / passage.length_m * static_cast<float>(count));
    const GroundPoint next = chains_.at(index) + std::clamp(passed, 0, count - 1);
    return {next, glm::distance(from, place(next).position)};
}

GroundPoints::Patch& GroundPoints::patch_of(PolygonRef polygon, const Navigator& navigator) {
    const auto [entry, is_new] = patches_.try_emplace(polygon);
    if (is_new) {
        navigator.outline_of(polygon, outline_);
        entry->second.openings = outline_.openings;
        add_points(polygon, navigator);
    }
    return entry->second;
}

void GroundPoints::add_points(PolygonRef polygon, const Navigator& navigator) {
    const std::vector<Vec3>& corners = outline_.corners;
    const Vec3 centre = std::accumulate(corners.begin(), corners.end(), Vec3{0}) / static_cast<float>(corners.size());
    const auto add = [&](Vec3 position) {
        position.y = outline_.is_flat ? centre.y : navigator.height_at(polygon, position);
        add_point({position, polygon});
        work_ += outline_.is_flat ? 4 : 12;
    };
    const auto add_on_edge = [&](Vec3 position) {
        add(position + normalize_or(flat(centre - position), Vec3{0}) * point_inset_m);
    };

    for (const Passage& passage : navigator.graph().passages_from(polygon))
        add_point(passage.entry, navigator.graph().index_of(passage));

    Vec3 low = centre;
    Vec3 high = centre;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Vec3 first = corners[corner];
        const Vec3 second = corners[(corner + 1) % corners.size()];
        const auto parts = static_cast<int>(std::ceil(glm::length(flat(second - first)) / point_spacing_m));
        for (int part = 0; part < parts; ++part)
            add_on_edge(glm::mix(first, second, static_cast<float>(part) / static_cast<float>(parts)));
        low = glm::min(low, first);
        high = glm::max(high, first);
    }
    // A short one may fall between the points of a long edge.
    for (const Opening& opening : outline_.openings) {
        if (distance_squared(opening.first, opening.second) < squared(2 * point_spacing_m))
            add_on_edge((opening.first + opening.second) / 2.0F);
    }
    const glm::ivec3 first = glm::ceil(low / point_spacing_m);
    const glm::ivec3 last = glm::floor(high / point_spacing_m);
    for (int row = first.z; row <= last.z; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const Vec3 position = Vec3(column, 0, row) * point_spacing_m + up * centre.y;
            if (is_well_inside(corners, centre, position)) add(position);
        }
    }
}

std::uint64_t GroundPoints::add_steps_over_floor(const Place& from, std::vector<GroundStep>& steps) const {
    const Patch& patch = patches_.at(from.polygon);
    const auto can_step_to = [&](const Place& to) {
        if (length_squared(flat(to.position - from.position)) > squared(longest_step_m)) return false;
        return to.polygon == from.polygon || std::ranges::any_of(patch.openings, [&](const Opening& opening) {
                   return opening.to == to.polygon && passes_through(opening, from.position, to.position);
               });
    };
    const int column = ground_cell_of(from.position.x);
    const int row = ground_cell_of(from.position.z);
    std::uint64_t tried = 0;
    for (int near = 0; near < 9; ++near) {
        const auto cell = first_in_cell_.find(ground_cell_key(column - 1 + near % 3, row - 1 + near / 3));
        if (cell == first_in_cell_.end()) continue;
        for (GroundPoint point = cell->second; point != no_point; point = points_[point].next_in_cell) {
            ++tried;
            if (can_step_to(place(point)))
                steps.push_back({point, glm::distance(from.position, place(point).position)});
        }
    }
    return tried;
}

}  // namespace stockstill::level
