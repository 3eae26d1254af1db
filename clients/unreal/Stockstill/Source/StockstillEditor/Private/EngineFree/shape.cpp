#include "shape.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace stockstill::unreal {
namespace {

double triple_product(Point a, Point b, Point c) {
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
}

}  // namespace

void append(Shape& whole, const Shape& part) {
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
    for (const Face& face : part.faces) whole.faces.push_back({first + face[0], first + face[1], first + face[2]});
}

Shape make_cube() {
    std::vector<Point> corners;
    corners.reserve(8);
    for (const double z : {-0.5, 0.5}) {
        for (const double y : {-0.5, 0.5}) {
            for (const double x : {-0.5, 0.5}) corners.push_back({x, y, z});
        }
    }
    std::vector<Face> faces;
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
        const std::uint32_t u = 1U << (axis + 1) % 3;
        const std::uint32_t v = 1U << (axis + 2) % 3;
        for (const std::uint32_t side : {0U, 1U << axis}) {
            faces.push_back({side, side + u, side + u + v});
            faces.push_back({side, side + u + v, side + v});
        }
    }
    return make_hull(std::move(corners), std::move(faces));
}

Shape make_capsule(double radius, double shaft_length) {
    constexpr std::uint32_t sides = 12;
    constexpr std::uint32_t cap_rings = 3;
    return make_grid(sides + 1, 2 * (cap_rings + 1), [&](std::uint32_t side, std::uint32_t ring) {
        const bool is_top = ring > cap_rings;
        const double latitude = ((is_top ? ring - 1.0 : ring) / cap_rings - 1) * std::numbers::pi / 2;
        const double longitude = (side % sides) * 2 * std::numbers::pi / sides;
        const double across = radius * std::cos(latitude);
        const double height = radius * std::sin(latitude) + (is_top ? shaft_length : -shaft_length) / 2;
        return Point{across * std::cos(longitude), across * std::sin(longitude), height};
    });
}

Shape make_hull(std::vector<Point> vertices, std::vector<Face> faces) {
    std::erase_if(faces, [&](const Face& face) {
        return face[0] >= vertices.size() || face[1] >= vertices.size() || face[2] >= vertices.size();
    });
    Point inside;
    for (const Point& vertex : vertices) inside = inside + vertex * (1 / static_cast<double>(vertices.size()));
    for (Face& face : faces) {
        if (triple_product(vertices[face[0]] - inside, vertices[face[1]] - inside, vertices[face[2]] - inside) < 0) {
            std::swap(face[1], face[2]);
        }
    }
    return {std::move(vertices), std::move(faces)};
}

Shape make_grid(std::uint32_t columns, std::uint32_t rows, const GridPoint& point_at) {
    Shape shape;
    std::vector<std::optional<std::uint32_t>> indices;
    const auto add_face = [&](std::size_t a, std::size_t b, std::size_t c) {
        if (indices[a] && indices[b] && indices[c]) shape.faces.push_back({*indices[a], *indices[b], *indices[c]});
    };
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const std::size_t at = indices.size();
            indices.emplace_back();
            if (const std::optional<Point> point = point_at(column, row)) {
                indices.back() = static_cast<std::uint32_t>(shape.vertices.size());
                shape.vertices.push_back(*point);
            }
            if (row == 0 || column == 0) continue;
            add_face(at - columns - 1, at - columns, at);
            add_face(at - columns - 1, at, at - 1);
        }
    }
    return shape;
}

}  // namespace stockstill::unreal
