// Finds the heights at which a level has most of its floor, so that floors above one another can be drawn apart.
#pragma once

#include <span>
#include <vector>

#include "protocol/base/math.hpp"

namespace stockstill::check {

/// Whatever stands at `from_m` or above, and below `to_m`, is on this storey.
struct Storey {
    float height_m = 0;
    float from_m = 0;
    float to_m = 0;
};

/// The largest storeys of a floor that has three corners to a triangle, lowest first. There is always one, and together
/// they cover every height.
std::vector<Storey> find_storeys(std::span<const Vec3> floor, std::size_t max_count);

}  // namespace stockstill::check
