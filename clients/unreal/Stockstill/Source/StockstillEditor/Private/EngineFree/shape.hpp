// Collision shapes as triangles, in Unreal's axes and units.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace stockstill::unreal {

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

inline Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Point operator-(Point a, Point b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Point operator*(Point a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

/// Where a shape's own axes, scaled, and its origin lie in the world.
struct Placement {
    std::array<Point, 3> axes{Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}};
    Point origin;
};

using Face = std::array<std::uint32_t, 3>;

/// A face's front is the side to which (b - a) x (c - a) points, as in the physics engine. Render meshes are the
/// other way round.
struct Shape {
    std::vector<Point> vertices;
    std::vector<Face> faces;
};

void append(Shape& whole, const Shape& part);

/// One unit a side, about the origin.
Shape make_cube();
/// Upright, about the origin. With no shaft it is a sphere.
Shape make_capsule(double radius, double shaft_length);
/// From the faces of a convex body, however each of them is wound.
Shape make_hull(std::vector<Point> vertices, std::vector<Face> faces);

/// A sheet, which faces up if its columns run along X and its rows along Y. A missing point leaves a hole.
using GridPoint = std::function<std::optional<Point>(std::uint32_t column, std::uint32_t row)>;
Shape make_grid(std::uint32_t columns, std::uint32_t rows, const GridPoint& point_at);

}  // namespace stockstill::unreal
