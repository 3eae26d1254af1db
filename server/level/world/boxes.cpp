#include "server/level/world/boxes.hpp"

#include <fmt/format.h>

#include "server/level/clip.hpp"
#include "server/level/files/text.hpp"
#include "server/level/limits.hpp"

namespace stockstill::level {
namespace {

bool has_area(WideVec3 a, WideVec3 b, WideVec3 c) {
    constexpr double least_m2 = 1e-10;
    return glm::length(glm::cross(b - a, c - a)) > 2 * least_m2;
}

}  // namespace

std::optional<Bounds> read_bounds(TableReader& table, Axes axes) {
    // Beyond the world's own limit, as `bounds` may yet crop it.
    const double limit = 1e6 * units_per_metre(axes);
    const auto low = table.vector("min", limit);
    const auto high = table.vector("max", limit);
    if (!table.require({"min", "max"}) || !low || !high) return std::nullopt;

    int flat_axes = 0;
    for (int axis = 0; axis < 3; ++axis) {
        flat_axes += (*low)[axis] == (*high)[axis] ? 1 : 0;
        if ((*low)[axis] <= (*high)[axis]) continue;
        table.error("min", fmt::format("min is more than max along {}; swap the two numbers", "XYZ"[axis]));
        return std::nullopt;
    }
    if (flat_axes > 1) {
        table.error("min", "min and max enclose nothing; they are opposite corners");
        return std::nullopt;
    }
    const Vec3 a = point_from(axes, *low);
    const Vec3 b = point_from(axes, *high);
    return Bounds{glm::min(a, b), glm::max(a, b)};
}

std::optional<TurnedBox> read_turned_box(TableReader& table, Axes axes) {
    const auto bounds = read_bounds(table, axes);
    const auto turn_deg =
        static_cast<float>(table.number("yaw_deg", -max_typed_yaw_deg, max_typed_yaw_deg).value_or(0));
    if (!bounds) return std::nullopt;
    // Adding zero turns a negative zero positive, so that a level's hash does not depend on how it was typed.
    return TurnedBox{(bounds->min + bounds->max) / 2.0F + 0.0F, (bounds->max - bounds->min) / 2.0F,
                     wrap_deg(convert_turn_deg(axes, turn_deg)) + 0.0F};
}

std::optional<Blocks> what_it_blocks(bool is_seen_through, bool is_walked_through) {
    if (is_seen_through && is_walked_through) return std::nullopt;
    return is_seen_through ? Blocks::movement : is_walked_through ? Blocks::sight : Blocks::both;
}

std::uint32_t GeometryBuilder::add_part(Part part) {
    geometry_.parts.push_back(std::move(part));
    return static_cast<std::uint32_t>(geometry_.parts.size() - 1);
}

Result<> GeometryBuilder::add(std::span<const Vec3> vertices, std::span<const Triangle> triangles) {
    if (geometry_.triangles.size() + triangles.size() > max_triangles) {
        return Error{fmt::format("it takes the level past the limit of {} triangles", max_triangles)};
    }
    const std::size_t old_vertices = geometry_.vertices.size();
    const std::size_t old_triangles = geometry_.triangles.size();
    const Bounds old_bounds = geometry_.bounds;

    constexpr std::uint32_t unused = UINT32_MAX;
    std::vector<std::uint32_t> new_index(vertices.size(), unused);
    for (Triangle triangle : triangles) {
        const std::array corners{vertices[triangle.corners[0]], vertices[triangle.corners[1]],
                                 vertices[triangle.corners[2]]};
        if (!has_area(corners[0], corners[1], corners[2])) continue;
        if (crop_ && !std::ranges::all_of(corners, [&](Vec3 corner) { return contains(*crop_, corner); })) {
            add_cropped(corners, triangle.part);
            continue;
        }
        for (std::uint32_t& corner : triangle.corners) {
            if (new_index[corner] == unused) new_index[corner] = add_vertex(vertices[corner]);
            corner = new_index[corner];
        }
        geometry_.triangles.push_back(triangle);
    }

    Result<> checked = check_limits();
    if (!checked) {
        geometry_.vertices.resize(old_vertices);
        geometry_.triangles.resize(old_triangles);
        geometry_.bounds = old_bounds;
    }
    return checked;
}

void GeometryBuilder::add_box(TableReader& table, Axes axes) {
    const auto name = table.name("name");
    if (name) table.set_subject("box " + in_quotes(*name));
    const auto box = read_turned_box(table, axes);
    const bool is_seen_through = table.boolean("see_through").value_or(false);
    const auto blocks = what_it_blocks(is_seen_through, table.boolean("walk_through").value_or(false));
    table.refuse_unknown_keys();
    if (!box || !blocks) return;

    const std::uint32_t part =
        add_part({name.value_or(fmt::format("box on line {}", table.origin().line)), *blocks, true});
    std::array<Triangle, box_triangles.size()> triangles;
    for (std::size_t index = 0; index < triangles.size(); ++index) triangles[index] = {box_triangles[index], part};
    if (const Result<> added = add(box->corners(), triangles); !added) table.error({}, added.error().message);
}

void GeometryBuilder::add_cropped(const std::array<Vec3, 3>& corners, std::uint32_t part) {
    auto inside = ClippedTriangle::whole(corners[0], corners[1], corners[2]);
    for (int axis = 0; axis < 3; ++axis) inside = inside.between(axis, crop_->min[axis], crop_->max[axis]);
    for (std::size_t last = 2; last < inside.count; ++last) {
        const std::array<Vec3, 3> piece{inside.corners[0], inside.corners[last - 1], inside.corners[last]};
        if (!has_area(piece[0], piece[1], piece[2])) continue;
        geometry_.triangles.push_back({{add_vertex(piece[0]), add_vertex(piece[1]), add_vertex(piece[2])}, part});
    }
}

std::uint32_t GeometryBuilder::add_vertex(Vec3 vertex) {
    geometry_.vertices.push_back(vertex + 0.0F);
    grow(geometry_.bounds, geometry_.vertices.back());
    return static_cast<std::uint32_t>(geometry_.vertices.size() - 1);
}

Result<> GeometryBuilder::check_limits() const {
    if (geometry_.triangles.empty()) return Done{};
    constexpr std::string_view advice =
        "if it is in centimetres or millimetres set its scale, or else crop it with level.bounds";
    const Vec3 size = geometry_.bounds.max - geometry_.bounds.min;
    if (const float extent_m = std::max({size.x, size.y, size.z}); !(extent_m <= max_extent_m)) {
        return Error{fmt::format("it makes the level {:.6g} m across, and the limit is {} m; {}", extent_m,
                                 max_extent_m, advice)};
    }
    if (!is_in_world(geometry_.bounds.min) || !is_in_world(geometry_.bounds.max)) {
        return Error{fmt::format("it lies over {} m from the origin; move it nearer", max_coordinate_m)};
    }
    return Done{};
}

}  // namespace stockstill::level
