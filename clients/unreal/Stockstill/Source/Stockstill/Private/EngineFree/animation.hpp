// Turns one agent's frames into what an animation graph wants.
#pragma once

#include <optional>

#include <stockstill/client.h>

namespace stockstill::unreal {

/// A turn montage to start in this frame.
struct TurnCue {
    stockstill_turn_clip clip = STOCKSTILL_TURN_CLIP_NONE;
    float duration_s = 0;
    float progress = 0;  // already made, as a frame seldom falls on a turn's start
};

struct AnimationFrame {
    float speed = 0;        // for a blend space; frozen, he keeps the one that he had
    float stride_rate = 1;  // that blend space's play rate
    float health_share = 1;
    float attack_progress = 0;
    stockstill_vec3 look_point{};  // the last one stands while `look_alpha` fades
    float look_alpha = 0;
    std::optional<TurnCue> started_turn;
    bool has_stopped_turning = false;
    bool has_jumped = false;
};

class Animation {
public:
    explicit Animation(const stockstill_archetype& archetype) : archetype_(archetype) {}

    const AnimationFrame& follow(const stockstill_agent& agent, float elapsed_s);

private:
    void follow_stride(const stockstill_agent& agent);
    void follow_turn(const stockstill_agent& agent);
    float duration_s(stockstill_turn_clip clip) const;

    stockstill_archetype archetype_;
    std::optional<stockstill_agent> last_;
    AnimationFrame frame_;
};

}  // namespace stockstill::unreal
