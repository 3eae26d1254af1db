// Finds the points near a point. Rebuilt whole on each tick, which for moving things is cheaper than updating.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "protocol/base/math.hpp"

namespace stockstill::sim {

/// The cells wrap round like a torus, so its size follows the number of points and not the size of the level.
class SpatialGrid {
public:
    struct Entry {
        Vec3 position{0};
        std::uint32_t slot = 0;
    };

    explicit SpatialGrid(float cell_m) : cells_per_m_(1 / cell_m) {}

    void add(Vec3 position, std::uint32_t slot) { added_.push_back({position, slot}); }
    /// Replaces the contents with what was added since the last time.
    void rebuild();

    /// Calls `visit(slot, position)` for each point within the radius.
    template <typename Visit>
    void for_each_near(Vec3 centre, float radius_m, Visit visit) const {
        const std::uint32_t first_column = cell_of(centre.x - radius_m);
        const std::uint32_t first_row = cell_of(centre.z - radius_m);
        const std::uint32_t columns = std::min(cell_of(centre.x + radius_m) - first_column + 1, side_);
        const std::uint32_t rows = std::min(cell_of(centre.z + radius_m) - first_row + 1, side_);
        const std::uint32_t begin = first_column & (side_ - 1);
        // Gathered first, since a branch on each distance would go wrong half of the time.
        std::array<std::uint32_t, 64> found;
        std::size_t count = 0;
        const auto visit_found = [&] {
            for (const std::uint32_t index : std::span(found).first(std::exchange(count, 0)))
                visit(entries_[index].slot, entries_[index].position);
        };
        const auto scan = [&](std::uint32_t first_cell, std::uint32_t end_cell) {
            for (std::uint32_t index = starts_[first_cell]; index < starts_[end_cell]; ++index) {
                found[count] = index;
                count += distance_squared(entries_[index].position, centre) <= squared(radius_m) ? 1 : 0;
                if (count == found.size()) visit_found();
            }
        };
        for (std::uint32_t row = 0; row < rows; ++row) {
            const std::uint32_t row_start = ((first_row + row) & (side_ - 1)) * side_;
            scan(row_start + begin, row_start + std::min(begin + columns, side_));
            if (begin + columns > side_) scan(row_start, row_start + begin + columns - side_);
        }
        visit_found();
    }

private:
    /// Shifted to be positive, where truncating is rounding down.
    std::uint32_t cell_of(float coordinate_m) const {
        return static_cast<std::uint32_t>((coordinate_m + 4 * max_coordinate_m) * cells_per_m_);
    }
    std::uint32_t index_of(Vec3 position) const {
        return (cell_of(position.z) & (side_ - 1)) * side_ + (cell_of(position.x) & (side_ - 1));
    }

    float cells_per_m_;
    std::uint32_t side_ = 1;
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<Entry> entries_;
    std::vector<Entry> added_;
};

}  // namespace stockstill::sim
