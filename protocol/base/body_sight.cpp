#include "protocol/base/body_sight.hpp"

#include <numeric>
#include <utility>

#include <glm/vec2.hpp>

namespace stockstill {
namespace {

constexpr float row_gap_m = 0.14F;
constexpr float edge_inset_m = 0.02F;  // keeps the lowest row out of the floor
constexpr int most_rows = 144;
constexpr int most_rim_points = 4;

/// A side of the frustum, as the line `at_origin + slope . (across, upward) >= 0` on the outline's plane.
struct ScreenEdge {
    float at_origin = 0;
    glm::vec2 slope{0};

    float at(glm::vec2 point) const { return at_origin + glm::dot(slope, point); }
};

struct Extent {
    glm::vec2 low{-1, 0};
    glm::vec2 high{1, 1};
};

/// The bounds of what the edges leave of the outline; `low` is above `high` if they leave nothing.
Extent clip_outline(const std::array<ScreenEdge, 4>& edges) {
    std::array<glm::vec2, 16> polygon{{{-1, 0}, {1, 0}, {1, 1}, {-1, 1}}};
    std::size_t count = 4;
    for (const ScreenEdge& edge : edges) {
        const auto before = polygon;
        const std::size_t corners = std::min(std::exchange(count, 0), before.size() / 2);
        for (std::size_t corner = 0; corner < corners; ++corner) {
            const glm::vec2 from = before[corner];
            const glm::vec2 to = before[corner + 1 == corners ? 0 : corner + 1];
            const float from_side = edge.at(from);
            const float to_side = edge.at(to);
            if (from_side >= 0) polygon[count++] = from;
            if ((from_side >= 0) != (to_side >= 0))
                polygon[count++] = glm::mix(from, to, from_side / (from_side - to_side));
        }
    }
    Extent extent{glm::vec2{INFINITY}, glm::vec2{-INFINITY}};
    for (const glm::vec2 corner : std::span(polygon).first(count)) {
        extent = {glm::min(extent.low, corner), glm::max(extent.high, corner)};
    }
    return extent;
}

/// Slides a point along its row until it is on the screen.
float clamp_across(const std::array<ScreenEdge, 4>& edges, glm::vec2 point) {
    for (const ScreenEdge& edge : edges) {
        const float side = edge.at(point);
        if (side < 0 && std::abs(edge.slope.x) > 1e-4F) point.x -= side / edge.slope.x;
    }
    return std::clamp(point.x, -1.0F, 1.0F);
}

/// Stepping by about 1/phi of the count spreads the points most evenly; coprime, it visits every column.
constexpr auto golden_strides = [] {
    std::array<std::uint8_t, most_rows + 1> strides{};
    for (int count = 1; count <= most_rows; ++count) {
        int stride = (count * 618 + 500) / 1000;
        while (std::gcd(stride, count) != 1) ++stride;
        strides[count] = static_cast<std::uint8_t>(stride);
    }
    return strides;
}();

}  // namespace

/// The rectangle that the cylinder's side fills, seen from the eye.
struct SightPoints::Outline {
    Vec3 origin;    // the middle of its lower edge
    Vec3 across;    // to its side
    Vec3 upward;    // to its top
    float bulge_m;  // how far his skin stands out in front of its middle
};

SightPoints::SightPoints(const Frustum& frustum, const Figure& figure, Sampling sampling) {
    const Vec3 offset = flat(figure.feet - frustum.eye);
    const float distance_m = glm::length(offset);
    const float margin_m = sampling.margin_m * std::clamp(distance_m / 10, 0.2F, 1.0F);
    const float radius_m = figure.radius_m + margin_m;
    const Vec3 bottom = figure.feet + up * edge_inset_m;
    const Vec3 top = figure.feet + up * (figure.height_m + margin_m - edge_inset_m);
    range_m_ = frustum.range_m + margin_m;

    const bool is_over_him = distance_m <= radius_m;
    if (is_over_him && frustum.eye.y >= bottom.y && frustum.eye.y <= top.y) {
        points_[count_++] = frustum.eye;  // from inside him, every direction shows him
        return;
    }
    // The lines of sight that graze a cylinder touch it a little nearer than its axis.
    const Vec3 away = normalize_or(offset, {0, 0, 1});
    const float nearer_m = is_over_him ? 0 : squared(radius_m) / distance_m;
    const float half_width_m = std::sqrt(squared(radius_m) - squared(nearer_m));
    const Outline outline{bottom - away * nearer_m, left_of(away) * half_width_m, top - bottom, radius_m - nearer_m};
    add_lattice(frustum, outline, sampling.density);
    add_rim(frustum, top, away * (frustum.eye.y > top.y ? radius_m : -radius_m));
    add_rim(frustum, bottom, away * (frustum.eye.y > bottom.y ? -radius_m : radius_m));
}

void SightPoints::add(const Frustum& frustum, Vec3 point) {
    if (distance_squared(point, frustum.eye) <= squared(range_m_)) points_[count_++] = point;
}

void SightPoints::add_lattice(const Frustum& frustum, const Outline& outline, int density) {
    std::array<ScreenEdge, 4> edges;
    bool is_clipped = false;
    for (std::size_t side = 0; side < edges.size(); ++side) {
        const Vec3 normal = frustum.inward[side];
        ScreenEdge& edge = edges[side];
        edge = {glm::dot(normal, outline.origin - frustum.eye),
                {glm::dot(normal, outline.across), glm::dot(normal, outline.upward)}};
        is_clipped = is_clipped || edge.at_origin - std::abs(edge.slope.x) + std::min(edge.slope.y, 0.0F) < 0;
    }
    const Extent extent = is_clipped ? clip_outline(edges) : Extent{};
    if (extent.low.y > extent.high.y) return;

    const float longest_m = std::max(outline.upward.y, 2 * glm::length(outline.across));
    const int rows = std::min((static_cast<int>(std::ceil(longest_m / row_gap_m)) + 1) * density, most_rows);
    const int stride = golden_strides[rows];
    const glm::vec2 cell = (extent.high - extent.low) / static_cast<float>(rows - 1);
    const Vec3 to_eye = frustum.eye - outline.origin;
    const float bulge_share = outline.bulge_m / std::max(glm::length(flat(to_eye)), outline.bulge_m + outline.upward.y);
    // From the middle of his chest, which is what usually shows.
    for (int done = 0, row = rows / 2, column = rows / 2; done < rows; ++done) {
        glm::vec2 at = extent.low + cell * glm::vec2(column, row);
        if (is_clipped) at.x = clamp_across(edges, at);
        const Vec3 point = outline.origin + outline.across * at.x + outline.upward * at.y;
        // The ray stops at his skin, which may stand out through a curtain.
        add(frustum, glm::mix(point, frustum.eye, bulge_share * std::max(1 - squared(at.x), 0.0F)));
        row = row + 1 == rows ? 0 : row + 1;
        column += column + stride >= rows ? stride - rows : stride;
    }
}

/// Seen from above or below, half of each round end sticks out beyond the outline.
void SightPoints::add_rim(const Frustum& frustum, Vec3 centre, Vec3 outwards) {
    const float steepness = std::abs(normalize_or(centre - frustum.eye, up).y);
    const float showing_m = glm::length(outwards) * steepness;
    if (showing_m < 0.05F) return;
    const int count = std::min(static_cast<int>(std::ceil(showing_m / 0.11F)), most_rim_points);
    for (int index = 1; index <= count; ++index) {
        const Vec3 point = centre + outwards * (static_cast<float>(index) / static_cast<float>(count));
        const auto is_inside = [&](Vec3 normal) { return glm::dot(normal, point - frustum.eye) >= 0; };
        if (std::ranges::all_of(frustum.inward, is_inside)) add(frustum, point);
    }
}

}  // namespace stockstill
