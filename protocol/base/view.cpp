#include "protocol/base/view.hpp"

namespace stockstill {

Quat orientation_from(float yaw_deg, float pitch_deg, float roll_deg) {
    return glm::angleAxis(radians(yaw_deg), up) * glm::angleAxis(radians(-pitch_deg), Vec3{1, 0, 0}) *
           glm::angleAxis(radians(roll_deg), Vec3{0, 0, 1});
}

Quat orientation_from(Vec3 forward, Vec3 screen_up) {
    const Vec3 ahead = glm::normalize(forward);
    const Vec3 left = glm::normalize(glm::cross(screen_up, ahead));
    return glm::quat_cast(glm::mat3(left, glm::cross(ahead, left), ahead));
}

float vertical_fov_deg(float horizontal_fov_deg, float aspect) {
    return degrees(2 * std::atan(std::tan(radians(horizontal_fov_deg) / 2) / aspect));
}

Frustum::Frustum(const View& view) : eye(view.position), range_m(view.range_m) {
    const glm::mat3 basis = glm::mat3_cast(view.orientation);
    const float half_height = std::tan(radians(view.vertical_fov_deg) / 2);
    const float half_width = half_height * view.aspect;
    inward = {glm::normalize(basis[2] * half_width + basis[0]), glm::normalize(basis[2] * half_width - basis[0]),
              glm::normalize(basis[2] * half_height + basis[1]), glm::normalize(basis[2] * half_height - basis[1])};
}

}  // namespace stockstill
