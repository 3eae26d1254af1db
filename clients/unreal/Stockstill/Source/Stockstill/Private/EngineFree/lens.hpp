// Reads the field of view from the projection matrix. A camera's own FOV setting is not what is drawn: the viewport's
// shape, the aspect ratio constraint and split screen all change it.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <stockstill/client.h>

namespace stockstill::unreal {

/// The elements of a perspective FMatrix, by row and column.
struct Projection {
    double m00 = 1;
    double m11 = 1;
    double m20 = 0;
    double m21 = 0;
};

/// Sets the narrowest centred view that holds all of the projection, within what the library accepts.
inline void fit_lens(stockstill_pose& pose, const Projection& projection) {
    const double tan_half_width = (1 + std::abs(projection.m20)) / std::abs(projection.m00);
    const double tan_half_height = (1 + std::abs(projection.m21)) / std::abs(projection.m11);
    const double fov_deg = 2 * std::atan(tan_half_height) * 180 / std::numbers::pi;
    pose.fov_axis = STOCKSTILL_FOV_AXIS_VERTICAL;
    pose.fov_deg = static_cast<float>(std::clamp(fov_deg, 0.1, 179.0));
    pose.aspect = static_cast<float>(std::clamp(tan_half_width / tan_half_height, 0.05, 20.0));
}

}  // namespace stockstill::unreal
