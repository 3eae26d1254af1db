// Reads the boxes of a world file, typed in any engine's axes, and gathers them and its meshes into one geometry.
#pragma once

#include <optional>

#include "protocol/base/axes.hpp"
#include "server/level/files/table_reader.hpp"
#include "server/level/geometry.hpp"

namespace stockstill::level {

constexpr double max_typed_yaw_deg = 3600;

/// `min` and `max`.
std::optional<Bounds> read_bounds(TableReader& table, Axes axes);
/// `min`, `max` and `yaw_deg`.
std::optional<TurnedBox> read_turned_box(TableReader& table, Axes axes);

/// Nothing if it would block neither.
std::optional<Blocks> what_it_blocks(bool is_seen_through, bool is_walked_through);

/// Crops what is added, and drops triangles that have no area and vertices that nothing uses.
class GeometryBuilder {
public:
    explicit GeometryBuilder(std::optional<Bounds> crop) : crop_(crop) { geometry_.bounds = no_bounds; }

    std::uint32_t add_part(Part part);
    /// Each triangle's `part` is from `add_part`. Adds nothing if the level would pass a limit.
    Result<> add(std::span<const Vec3> vertices, std::span<const Triangle> triangles);
    void add_box(TableReader& table, Axes axes);

    Geometry finish() && { return std::move(geometry_); }

private:
    void add_cropped(const std::array<Vec3, 3>& corners, std::uint32_t part);
    std::uint32_t add_vertex(Vec3 vertex);
    Result<> check_limits() const;

    std::optional<Bounds> crop_;
    Geometry geometry_;
};

}  // namespace stockstill::level
