// A watched stalker looks back: with his neck at once, and with a turn of his body when the neck is not enough.
#include "server/sim/stalker.hpp"
#include "server/sim/world.hpp"

namespace stockstill::sim {
namespace {

const Player* choose_whom_to_look_at(const World& world, const Agent& agent, const Stalker& stalker) {
    const Player* chosen = nullptr;
    float nearest_m = INFINITY;
    for (const Pair& pair : stalker.pairs) {
        if (!pair.is_watcher) continue;
        const Player& player = world.players[pair.slot];
        const float loyalty_m = pair.player == agent.status.look_at ? agent.archetype->stalker.gaze_switch_m : 0;
        const float distance_m = glm::distance(agent.position(), player.feet) - loyalty_m;
        if (distance_m >= nearest_m) continue;
        nearest_m = distance_m;
        chosen = &player;
    }
    return chosen;
}

/// The camera where that is the player's eyes; the figure's head where the camera floats behind it.
Vec3 eyes_of(const World& world, const Player& player) {
    const Vec3 camera = player.glances.back().view.position;
    const Vec3 head = head_of(world, player);
    return player.is_bodiless || distance_squared(camera, head) < squared(0.6F) ? camera : head;
}

TurnClip clip_for(const level::StalkerTuning& tuning, float angle_deg) {
    const bool is_left = angle_deg > 0;
    if (std::abs(angle_deg) >= tuning.turn_180_from_deg) return is_left ? TurnClip::left_180 : TurnClip::right_180;
    if (std::abs(angle_deg) >= tuning.turn_135_from_deg) return is_left ? TurnClip::left_135 : TurnClip::right_135;
    return is_left ? TurnClip::left_90 : TurnClip::right_90;
}

float duration_s(const level::StalkerTuning& tuning, TurnClip clip) {
    if (clip == TurnClip::left_90 || clip == TurnClip::right_90) return tuning.turn_90_s;
    return clip == TurnClip::left_135 || clip == TurnClip::right_135 ? tuning.turn_135_s : tuning.turn_180_s;
}

void continue_turn(const World& world, Agent& agent, Posture& posture) {
    Turn& turn = agent.status.turn;
    if (agent.state() != AgentState::frozen || posture.turn_progress == 1) turn.clip = TurnClip::none;
    if (turn.clip == TurnClip::none) {
        posture.turn_progress = 0;
        return;
    }
    posture.turn_progress += world.dt() / std::max(duration_s(agent.archetype->stalker, turn.clip), world.dt());
    if (posture.turn_progress > 0.9999F) posture.turn_progress = 1;
    agent.yaw_deg = wrap_deg(turn.start_yaw_deg + turn.angle_deg * glm::smoothstep(0.0F, 1.0F, posture.turn_progress));
}

void consider_turning(World& world, Agent& agent, Vec3 eyes) {
    const level::StalkerTuning& tuning = agent.archetype->stalker;
    const float angle_deg = wrap_deg(yaw_of(eyes - agent.position()) - agent.yaw_deg);
    if (agent.status.turn.clip != TurnClip::none || std::abs(angle_deg) <= tuning.turn_threshold_deg) return;
    agent.status.turn = {clip_for(tuning, angle_deg), world.tick, agent.yaw_deg, angle_deg};
    world.emit({.type = EventType::turn,
                .agent = agent.id,
                .player = agent.status.look_at,
                .clip = agent.status.turn.clip,
                .amount = angle_deg});
}

void turn_neck(const World& world, const Agent& agent, Posture& posture) {
    const level::StalkerTuning& tuning = agent.archetype->stalker;
    float yaw_deg = 0;
    float pitch_deg = 0;
    if (agent.status.look_at != no_player) {
        const float eye_height_m = figure_of(agent, agent.position(), posture.lean).height_m - tuning.head_radius_m;
        const Vec3 line = posture.look_point - (agent.position() + up * eye_height_m);
        yaw_deg = std::clamp(wrap_deg(yaw_of(line) - agent.yaw_deg), -tuning.neck_yaw_deg, tuning.neck_yaw_deg);
        pitch_deg = std::clamp(pitch_of(line), -tuning.neck_pitch_deg, tuning.neck_pitch_deg);
    }
    posture.head_yaw_deg = approach(posture.head_yaw_deg, yaw_deg, tuning.neck_speed_dps * world.dt());
    posture.head_pitch_deg = approach(posture.head_pitch_deg, pitch_deg, tuning.neck_speed_dps * world.dt());
}

}  // namespace

void update_gaze(World& world, Agent& agent, Stalker& stalker) {
    const Player* watcher = choose_whom_to_look_at(world, agent, stalker);
    agent.status.look_at = watcher == nullptr ? no_player : watcher->id;
    if (watcher != nullptr) stalker.posture.look_point = eyes_of(world, *watcher);

    continue_turn(world, agent, stalker.posture);
    if (stalker.until_turn_check.advance(world.dt_s)) {
        stalker.until_turn_check.repeat(agent.archetype->stalker.turn_check_s);
        if (watcher != nullptr) consider_turning(world, agent, stalker.posture.look_point);
    }
    turn_neck(world, agent, stalker.posture);
}

}  // namespace stockstill::sim
