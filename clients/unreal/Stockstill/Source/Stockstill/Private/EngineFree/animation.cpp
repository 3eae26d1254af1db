#include "animation.hpp"

#include <algorithm>
#include <cmath>

namespace stockstill::unreal {
namespace {

float share_of(float part, float whole) {
    return whole > 0 ? std::clamp(part / whole, 0.0F, 1.0F) : 1.0F;
}

}  // namespace

const AnimationFrame& Animation::follow(const stockstill_agent& agent, float elapsed_s) {
    follow_stride(agent);
    follow_turn(agent);
    frame_.health_share = share_of(agent.health, archetype_.max_health);
    frame_.has_jumped = last_ && last_->jumps != agent.jumps;

    const float phase_s = agent.attack_phase == STOCKSTILL_ATTACK_PHASE_REST ? archetype_.rest_s : archetype_.wind_up_s;
    const bool is_attacking = agent.attack_phase != STOCKSTILL_ATTACK_PHASE_NONE;
    frame_.attack_progress = is_attacking ? share_of(agent.attack_time_s, phase_s) : 0.0F;

    constexpr float look_fade_s = 0.25F;
    const bool is_looking = agent.look_at != 0;
    if (is_looking) frame_.look_point = agent.look_point;
    frame_.look_alpha = std::clamp(frame_.look_alpha + (is_looking ? elapsed_s : -elapsed_s) / look_fade_s, 0.0F, 1.0F);

    last_ = agent;
    return frame_;
}

void Animation::follow_stride(const stockstill_agent& agent) {
    // A blend space easing into its idle pose would be seen to move, so a freeze stops its clock instead.
    const bool is_frozen = agent.state == STOCKSTILL_STATE_FROZEN;
    frame_.stride_rate = is_frozen ? 0.0F : 1.0F;
    if (!is_frozen) {
        frame_.speed = std::hypot(agent.velocity.x, agent.velocity.y, agent.velocity.z);
    } else if (!last_) {
        if (agent.gait == STOCKSTILL_GAIT_WALK) frame_.speed = archetype_.walk_speed;
        if (agent.gait == STOCKSTILL_GAIT_RUN) frame_.speed = archetype_.run_speed;
    }
}

void Animation::follow_turn(const stockstill_agent& agent) {
    const bool is_turning = agent.turn_clip != STOCKSTILL_TURN_CLIP_NONE;
    const bool was_turning = last_ && last_->turn_clip != STOCKSTILL_TURN_CLIP_NONE;
    // One turn may follow another with the same clip, and no frame between.
    const bool is_same_turn =
        was_turning && last_->turn_clip == agent.turn_clip && last_->turn_start_yaw_deg == agent.turn_start_yaw_deg;

    frame_.has_stopped_turning = was_turning && !is_same_turn;
    frame_.started_turn.reset();
    if (is_turning && !is_same_turn) {
        frame_.started_turn = TurnCue{agent.turn_clip, duration_s(agent.turn_clip), agent.turn_progress};
    }
}

float Animation::duration_s(stockstill_turn_clip clip) const {
    switch (clip) {
        case STOCKSTILL_TURN_CLIP_LEFT_90:
        case STOCKSTILL_TURN_CLIP_RIGHT_90: return archetype_.turn_90_s;
        case STOCKSTILL_TURN_CLIP_LEFT_135:
        case STOCKSTILL_TURN_CLIP_RIGHT_135: return archetype_.turn_135_s;
        default: return archetype_.turn_180_s;
    }
}

}  // namespace stockstill::unreal
