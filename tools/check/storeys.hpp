// Finds the heights at which a level has most of its floor, so that floors above one another can be drawn apart.
#pragma once

#include <span>
#include <vector>

#include "protocol/base/math.hpp"

namespace stockstill::check {

class Storeys {
public:
    /// Three corners to a triangle. With none, there is one storey at `fallback_m`.
    Storeys(std::span<const Vec3> floor, float fallback_m);

    std::size_t count() const { return heights_m_.size(); }
    float height_m(std::size_t storey) const { return heights_m_[storey]; }
    /// Stairs belong to the storey that they rise from until they are nearly at the next.
    std::size_t storey_at(float height_m) const;

private:
    std::vector<float> heights_m_;  // from the bottom up
};

}  // namespace stockstill::check
