#include "tools/fairness/restless_player.hpp"

#include "tools/fairness/arena.hpp"

namespace stockstill::fairness {

level::Place random_place(const level::Navigator& navigator, const level::Place& from, Random& random) {
    const float reach_m = Arena::half_side_m - 1;
    const Vec3 point{random.between(-reach_m, reach_m), 0, random.between(-reach_m, reach_m)};
    return navigator.reachable_near(from, point, 4).value_or(from);
}

RestlessPlayer::RestlessPlayer(level::Navigator& navigator, const level::Place& start, std::uint64_t seed)
    : navigator_(&navigator), random_(seed), feet_(start.position) {
    path_.waypoints = {{start.position, start.polygon}};
    camera_.fov_deg = random_.between(45, 90);
    camera_.aspect = random_.chance(0.2F) ? 32.0F / 9 : 16.0F / 9;
    camera_.roll_deg = random_.chance(0.2F) ? random_.between(-30, 30) : 0;
}

void RestlessPlayer::walk(float frame_s) {
    rest_s_ -= frame_s;
    if (rest_s_ > 0) return;
    if (next_waypoint_ == path_.waypoints.size()) {
        const level::Place here{path_.waypoints.back().position, path_.waypoints.back().polygon};
        navigator_->find_path(here, random_place(*navigator_, here, random_), path_);
        next_waypoint_ = 0;
        speed_mps_ = random_.between(1, 7);
        rest_s_ = random_.chance(0.5F) ? random_.between(1, 5) : 0;
    }
    for (float left_m = speed_mps_ * frame_s; left_m > 0 && next_waypoint_ < path_.waypoints.size();) {
        const Vec3 offset = path_.waypoints[next_waypoint_].position - feet_;
        const float gap_m = glm::length(offset);
        feet_ += gap_m <= left_m ? offset : offset * (left_m / gap_m);
        if (gap_m <= left_m) ++next_waypoint_;
        left_m -= gap_m;
    }
}

void RestlessPlayer::choose_gaze() {
    const bool was_looking = gaze_ != Gaze::away && gaze_ != Gaze::blinking;
    turn_speed_dps_ = random_.chance(0.5F) ? 1e6F : random_.between(300, 2000);
    camera_.pitch_deg = random_.between(-15, 15);
    aim_off_deg_ = random_.between(-40, 40);
    if (was_looking) {
        gaze_ = random_.chance(0.2F) ? Gaze::blinking : Gaze::away;
        gaze_left_s_ = random_.between(0.1F, 2.2F);
    } else if (random_.chance(0.25F)) {
        gaze_ = Gaze::staring;
        gaze_left_s_ = 0;  // a single frame
        turn_speed_dps_ = 1e6F;
    } else {
        gaze_ = random_.chance(0.6F) ? Gaze::staring : random_.chance(0.5F) ? Gaze::fixed : Gaze::panning;
        gaze_left_s_ = random_.chance(0.6F) ? random_.between(0.03F, 0.5F) : random_.between(0.8F, 2);
        if (gaze_ == Gaze::panning) turn_speed_dps_ = random_.between(20, 200);
    }
}

void RestlessPlayer::update(float frame_s, Vec3 stalker_feet) {
    walk(frame_s);
    gaze_left_s_ -= frame_s;
    const bool is_new_gaze = gaze_left_s_ < 0;
    if (is_new_gaze) choose_gaze();
    camera_.eye = feet_ + up * 1.6F;
    const float wanted_deg = yaw_of(stalker_feet - feet_) + aim_off_deg_ + (gaze_ == Gaze::away ? 180.0F : 0.0F);
    if (gaze_ != Gaze::fixed) {
        camera_.yaw_deg = turn_towards(camera_.yaw_deg, wanted_deg, turn_speed_dps_ * frame_s);
    } else if (is_new_gaze) {
        camera_.yaw_deg = wrap_deg(wanted_deg);
    }
}

PlayerPose RestlessPlayer::pose() const {
    return {.feet = feet_,
            .view = {camera_.eye, orientation_from(camera_.yaw_deg, camera_.pitch_deg, camera_.roll_deg),
                     camera_.fov_deg, camera_.aspect},
            .eyes_closed = eyes_closed()};
}

}  // namespace stockstill::fairness
