#include "tools/inspector/floor_plan.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

namespace stockstill::inspector {
namespace {

constexpr std::size_t max_floors = 24;

/// An odd figure, so that the cut seldom grazes the top or bottom of a box.
constexpr float cut_height_m = 1.487F;
constexpr float deepest_ground_m = 6;
constexpr std::size_t max_ground_triangles = 100'000;
constexpr std::size_t floor_samples = 1000;
constexpr float least_room_m = 3;

Corners corners_at(const std::vector<Vec3>& points, std::size_t first) {
    return {points[first], points[first + 1], points[first + 2]};
}

/// Its length is twice the area.
Vec3 normal_of(const Corners& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

float lowest_m(const Corners& corners) {
    return std::min({corners[0].y, corners[1].y, corners[2].y});
}
float highest_m(const Corners& corners) {
    return std::max({corners[0].y, corners[1].y, corners[2].y});
}

Vec3 middle_of(const Corners& corners) {
    return (corners[0] + corners[1] + corners[2]) / 3.0F;
}

void sort_surface(const view::Surface& surface, const Floor& floor, FloorPlan& plan) {
    for (std::size_t first = 0; first < surface.reachable.size(); first += 3) {
        const Corners corners = corners_at(surface.reachable, first);
        const bool is_here = highest_m(corners) >= floor.from_m && lowest_m(corners) < floor.to_m;
        (is_here ? plan.reachable : plan.elsewhere).push_back(corners);
    }
    for (std::size_t first = 0; first < surface.cut_off.size(); first += 3) {
        const Corners corners = corners_at(surface.cut_off, first);
        if (std::abs(middle_of(corners).y - floor.height_m) < cut_height_m) plan.cut_off.push_back(corners);
    }
}

/// One triangle's share of the cut. Those of a solid all run the same way round it.
struct Slice {
    glm::vec2 from{0};
    glm::vec2 to{0};
    std::uint32_t part = 0;
};

std::optional<Slice> slice_of(const Corners& corners, float height_m, std::uint32_t part) {
    if (lowest_m(corners) >= height_m || highest_m(corners) < height_m) return std::nullopt;
    // Always measured from below, so that the two triangles of an edge agree on the point exactly.
    const auto crossing = [height_m](Vec3 below, Vec3 above) {
        const Vec3 point = below + (above - below) * ((height_m - below.y) / (above.y - below.y));
        return glm::vec2(point.x, point.z);
    };
    Slice slice{.part = part};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec3 start = corners[corner];
        const Vec3 end = corners[(corner + 1) % 3];
        if (start.y < height_m && end.y >= height_m) slice.from = crossing(start, end);
        if (start.y >= height_m && end.y < height_m) slice.to = crossing(end, start);
    }
    return slice;
}

void extend(Outline& outline, glm::vec2 point) {
    std::vector<glm::vec2>& points = outline.points;
    if (points.size() >= 2) {
        const glm::vec2 before = points.back() - points[points.size() - 2];
        const glm::vec2 after = point - points.back();
        const bool goes_straight_on =
            std::abs(before.x * after.y - before.y * after.x) <= 1e-3F * glm::dot(before, after);
        if (goes_straight_on) points.pop_back();
    }
    points.push_back(point);
}

std::vector<Outline> join(const std::vector<Slice>& slices, const std::vector<level::Part>& parts) {
    std::multimap<std::tuple<std::uint32_t, float, float>, glm::vec2> ends_by_start;
    for (const Slice& slice : slices) ends_by_start.insert({{slice.part, slice.from.x, slice.from.y}, slice.to});

    std::vector<Outline> outlines;
    while (!ends_by_start.empty()) {
        auto next = ends_by_start.begin();
        const auto [part, x, z] = next->first;
        Outline outline{.points = {{x, z}}, .blocks = parts[part].blocks};
        while (next != ends_by_start.end() && !outline.is_solid_inside) {
            const glm::vec2 end = next->second;
            ends_by_start.erase(next);
            extend(outline, end);
            outline.is_solid_inside = end == outline.points.front();
            next = ends_by_start.find({part, end.x, end.y});
        }
        outlines.push_back(std::move(outline));
    }
    return outlines;
}

bool surrounds(const Outline& outline, Vec3 point) {
    bool is_inside = false;
    for (std::size_t index = 1; index < outline.points.size(); ++index) {
        const glm::vec2 from = outline.points[index - 1];
        const glm::vec2 to = outline.points[index];
        if ((from.y > point.z) == (to.y > point.z)) continue;
        if (point.x < glm::mix(from.x, to.x, (point.z - from.y) / (to.y - from.y))) is_inside = !is_inside;
    }
    return is_inside;
}

/// A closed outline with floor in it is a room. Only wide ones can be, and a sample of the floor finds them.
void hollow_out_rooms(FloorPlan& plan, float cut_m) {
    const std::size_t stride = 1 + plan.reachable.size() / floor_samples;
    for (Outline& wall : plan.walls) {
        glm::vec2 low = wall.points.front();
        glm::vec2 high = low;
        for (const glm::vec2 point : wall.points) {
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
        if (std::min(high.x - low.x, high.y - low.y) < least_room_m) continue;
        for (std::size_t index = 0; index < plan.reachable.size() && wall.is_solid_inside; index += stride) {
            const Vec3 middle = middle_of(plan.reachable[index]);
            wall.is_solid_inside = middle.y > cut_m || !surrounds(wall, middle);
        }
    }
}

void keep_the_largest(std::vector<Corners>& triangles) {
    if (triangles.size() <= max_ground_triangles) return;
    const auto cut = triangles.begin() + max_ground_triangles;
    std::ranges::nth_element(triangles, cut, std::ranges::greater(),
                             [](const Corners& one) { return normal_of(one).y; });
    triangles.erase(cut, triangles.end());
}

}  // namespace

std::vector<Floor> find_floors(const view::Surface& surface) {
    return check::find_storeys(surface.reachable, max_floors);
}

Bounds extent_of(const view::Scene& scene) {
    const std::vector<Vec3>& points = scene.surfaces.front().reachable;
    if (points.empty()) return scene.geometry->bounds;
    Bounds extent{points.front(), points.front()};
    for (const Vec3 point : points) extent = {glm::min(extent.min, point - 1.0F), glm::max(extent.max, point + 1.0F)};
    return extent;
}

FloorPlan plan_of(const level::Geometry& geometry, const view::Surface& surface, const Floor& floor) {
    FloorPlan plan;
    sort_surface(surface, floor, plan);
    const float cut_m = floor.height_m + cut_height_m;
    std::vector<Slice> slices;
    for (const level::Triangle& triangle : geometry.triangles) {
        const auto [a, b, c] = triangle.corners;
        const Corners corners{geometry.vertices[a], geometry.vertices[b], geometry.vertices[c]};
        if (const std::optional<Slice> slice = slice_of(corners, cut_m, triangle.part)) slices.push_back(*slice);
        const Vec3 normal = normal_of(corners);
        const bool faces_up = normal.y > glm::length(normal) / 2;
        if (faces_up && lowest_m(corners) < cut_m && highest_m(corners) > floor.height_m - deepest_ground_m)
            plan.ground.push_back(corners);
    }
    keep_the_largest(plan.ground);
    plan.walls = join(slices, geometry.parts);
    hollow_out_rooms(plan, cut_m);
    return plan;
}

}  // namespace stockstill::inspector
