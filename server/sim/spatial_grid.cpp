#include "server/sim/spatial_grid.hpp"

#include <numeric>

namespace stockstill::sim {

void SpatialGrid::rebuild() {
    side_ = std::bit_ceil(static_cast<std::uint32_t>(std::sqrt(2.0 * static_cast<double>(added_.size()))) + 1);
    starts_.assign(std::size_t{side_} * side_ + 1, 0);
    for (const Entry& entry : added_) ++starts_[index_of(entry.position)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    // Filling backwards turns each cell's end into its start, and keeps its points in slot order.
    entries_.resize(added_.size());
    for (std::size_t index = added_.size(); index-- > 0;) {
        entries_[--starts_[index_of(added_[index].position)]] = added_[index];
    }
    added_.clear();
}

}  // namespace stockstill::sim
