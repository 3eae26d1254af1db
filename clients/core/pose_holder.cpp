#include "clients/core/pose_holder.hpp"

#include <utility>

#include "protocol/base/body_sight.hpp"

namespace stockstill::client {
namespace {

/// Keener than the server, to allow for limbs and small holes, but less so than a lurking stalker, who would otherwise
/// be held while waiting out of sight.
constexpr Scrutiny client_scrutiny{.margin_m = 0.1F, .density = 3};
/// If he goes on moving for this long the server has refused the hold, and showing the truth is the lesser evil.
constexpr float longest_ignored_s = 1.5F;
constexpr float held_turn_speed_dps = 720;

bool shows(const PoseHolder::Frame& frame, const Hints& hints, const LineTest& is_clear) {
    const ArchetypeInfo& body = frame.body;
    const float height_m = std::lerp(body.height_m, body.stooped_height_m, hints.posture.lean);
    const Figure figure{hints.motion.position, body.radius_m, height_m, body.stooped_height_m};
    return look_for(figure, frame.onlooker->frustum, client_scrutiny, std::cref(is_clear), std::cref(is_clear)) ==
           Sight::visible;
}

/// At the rim he is let one step inside, where the server too will find him watched. But from a pose that was inside
/// he does not go to another, even if the player has since stepped back from the first.
bool is_within_radius(const PoseHolder::Frame& frame, const Hints& drawn, const Hints& played, bool was_inside) {
    const Vec3 feet = frame.onlooker->feet;
    return glm::distance(feet, drawn.motion.position) <= frame.body.watch_radius_m ||
           glm::distance(feet, played.motion.position) <= frame.body.watch_radius_m - (was_inside ? 0 : 0.5F);
}

/// His feet, lean and gait stay. His neck and facing follow the server once it has frozen him too.
void keep_still(const PoseHolder::Frame& frame, const Hints& played, Hints& drawn) {
    drawn.motion.velocity_mps = Vec3{0};
    if (played.status.state != AgentState::frozen) {
        if (drawn.status.state != AgentState::frozen) drawn.status.state_start_tick = frame.played_tick;
        drawn.status.state = AgentState::frozen;
        drawn.status.reason = Reason::watched;
        drawn.status.attack_phase = AttackPhase::none;
        return;
    }
    const Hints held = drawn;
    drawn.status = played.status;
    drawn.status.jumps = held.status.jumps;
    if (held.status.state == AgentState::frozen) drawn.status.state_start_tick = held.status.state_start_tick;
    drawn.posture = played.posture;
    drawn.posture.lean = held.posture.lean;
    drawn.motion.yaw_deg =
        turn_towards(held.motion.yaw_deg, played.motion.yaw_deg, held_turn_speed_dps * frame.frame_s);
}

}  // namespace

/// Counts ticks that were heard of, so that a blackout does not run it down.
bool PoseHolder::is_ignored(const Frame& frame, const Hints& played, const DrawnAgent& drawn) {
    const bool is_elsewhere = glm::distance(played.motion.position, drawn.hints.motion.position) > 0.1F;
    if (!hold_ || !is_elsewhere || played.status.state == AgentState::frozen) {
        ticks_ignored_ = 0;
    } else if (frame.played_tick != last_played_tick_) {
        ++ticks_ignored_;
    }
    last_played_tick_ = frame.played_tick;
    return static_cast<float>(ticks_ignored_) * frame.tick_s > longest_ignored_s;
}

bool PoseHolder::update(const Frame& frame, const Hints& played, DrawnAgent& drawn) {
    const bool has_caught_sight = choose_pose(frame, played, drawn);
    was_inside_ = frame.onlooker != nullptr &&
                  glm::distance(frame.onlooker->feet, drawn.hints.motion.position) <= frame.body.watch_radius_m;
    return has_caught_sight;
}

bool PoseHolder::choose_pose(const Frame& frame, const Hints& played, DrawnAgent& drawn) {
    const bool was_placed = drawn_tick_ == long_ago || played.status.placements != drawn.hints.status.placements;
    const auto follow_playback = [&] {
        drawn.hints = played;
        drawn_tick_ = frame.played_tick;
        drawn.is_held = false;
        hold_.reset();
    };
    if (is_ignored(frame, played, drawn) || was_placed) follow_playback();

    const bool is_near = frame.onlooker != nullptr && frame.onlooker->is_watcher &&
                         is_within_radius(frame, drawn.hints, played, was_inside_);
    if (!is_near || frame.onlooker->is_clear == nullptr) {
        follow_playback();
        const bool is_in_frustum = is_near && shows(frame, played, [](Vec3, Vec3) { return true; });
        return is_in_frustum != std::exchange(was_in_frustum_, is_in_frustum) && is_in_frustum;
    }

    // A pose that was hidden in the last frame may be left unseen, so mostly one test a frame is enough.
    const LineTest& is_clear = *frame.onlooker->is_clear;
    const bool was_on_screen = hold_ && hold_->on_screen;
    const bool stays_put = played.motion.position == drawn.hints.motion.position;
    bool on_screen = was_on_screen && shows(frame, drawn.hints, is_clear);
    if (!on_screen && !shows(frame, played, is_clear)) {
        follow_playback();
        return false;
    }
    if (!on_screen && stays_put) drawn.hints = played;
    on_screen = on_screen || stays_put || (!was_on_screen && shows(frame, drawn.hints, is_clear));

    const bool is_new = !hold_;
    if (is_new) hold_ = {drawn.id, drawn_tick_, drawn.hints.motion.position};
    hold_->on_screen = on_screen;
    drawn.is_held = true;
    if (on_screen) keep_still(frame, played, drawn.hints);
    return is_new || (on_screen && !was_on_screen);
}

}  // namespace stockstill::client
