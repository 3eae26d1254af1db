#include "server/sim/player.hpp"

#include <span>
#include <utility>

#include "server/sim/world.hpp"

namespace stockstill::sim {
namespace {

/// Each costs rays. No honest client comes near it, unless its datagrams arrive in a burst.
constexpr std::size_t most_glances_a_tick = 16;
/// How long after a respawn the client may take to move its player.
constexpr double respawn_jump_s = 2;

void count(World& world, Correction correction) {
    ++world.counters.corrections[static_cast<std::size_t>(correction)];
}

void forget(World& world, Player& player) {
    world.player_slots.erase(player.id);
    player = {};
}

Player* find_or_add(World& world, PlayerId id) {
    if (Player* known = world.find(id)) return known;
    auto slot = std::ranges::find(world.players, no_player, &Player::id);
    if (slot == world.players.end() && world.players.size() < max_players) {
        slot = world.players.emplace(world.players.end());
    } else if (slot == world.players.end()) {
        slot = std::ranges::min_element(world.players, {}, [](const Player& player) {
            return std::pair(player.is_present, player.last_report_tick);
        });
        if (slot->is_present) return nullptr;
        forget(world, *slot);
    }
    *slot = {.id = id, .health = world.settings().players.health};
    world.player_slots.emplace(id, slot - world.players.begin());
    return &*slot;
}

/// Falling is free.
Vec3 limited_part(Vec3 stride) {
    return {stride.x, std::max(stride.y, 0.0F), stride.z};
}

void take_body(World& world, Player& player, const PlayerPose& pose, bool is_trusted) {
    // Late datagrams bring several strides at once, which is no offence.
    constexpr float burst_s = 0.3F;
    const float stride_m = glm::length(limited_part(pose.feet - player.feet));
    const bool is_too_far = stride_m > world.settings().players.max_speed_mps * burst_s;
    const bool is_respawn = is_too_far && world.tick <= player.may_jump_until;
    if (is_respawn) player.may_jump_until = long_ago;

    player.claimed_feet = pose.feet;
    player.is_crouching = pose.crouching;
    player.is_bodiless = is_trusted && pose.bodiless;
    player.visibility = pose.visibility;
    if (is_trusted || is_respawn || !player.is_present || player.is_dead) {
        player.feet = pose.feet;
    } else if (is_too_far) {
        count(world, Correction::speed);
    }
}

void take_view(World& world, Player& player, const Report& report, const Inputs& inputs) {
    if (std::exchange(player.last_view_tick, world.tick) != world.tick) {
        player.glances.clear();
        player.holds.clear();
    }
    if (player.glances.size() == most_glances_a_tick) {
        player.holds.resize(player.glances.back().first_hold);
        player.glances.pop_back();
    }
    const level::PlayerSettings& limits = world.settings().players;
    const PlayerState& state = report.state;
    Glance glance{.view = state.pose.view,
                  .claimed_eye = state.pose.view.position,
                  .time_s = std::min(state.time_s, world.time_s()),
                  .drawn_delay_s = std::min(state.drawn_delay_s, world.settings().fairness.max_rewind_s),
                  .eyes_closed = state.pose.eyes_closed,
                  .is_trusted = report.source == Source::host,
                  .first_hold = static_cast<std::uint32_t>(player.holds.size()),
                  .hold_count = report.hold_count};
    if (state.time_s > world.time_s() + 0.25) count(world, Correction::clock);
    if (!glance.is_trusted) {
        glance.view.vertical_fov_deg = std::min(glance.view.vertical_fov_deg, limits.max_fov_deg);
        glance.view.aspect = std::min(glance.view.aspect, limits.max_aspect);
        if (glance.view != state.pose.view) count(world, Correction::lens);
    }
    glance.frustum = Frustum(glance.view);
    player.glances.push_back(glance);
    const auto holds = std::span(inputs.holds).subspan(report.first_hold, report.hold_count);
    player.holds.insert(player.holds.end(), holds.begin(), holds.end());
}

void take_report(World& world, const Report& report, const Inputs& inputs) {
    Player* player = find_or_add(world, report.state.player);
    if (player == nullptr || (report.source == Source::own_view && !player->is_present)) return;
    if (report.source != Source::own_view) take_body(world, *player, report.state.pose, report.source != Source::own);
    if (report.source != Source::host_body) take_view(world, *player, report, inputs);
    if (!std::exchange(player->is_present, true)) world.emit({.type = EventType::player_joined, .player = player->id});
    player->last_report_tick = world.tick;
}

void follow_claim(World& world, Player& player) {
    const level::PlayerSettings& limits = world.settings().players;
    const Vec3 stride = limited_part(player.claimed_feet - player.feet);
    const float most_m = limits.max_speed_mps * world.dt();
    if (length_squared(stride) <= squared(most_m)) {
        player.feet = player.claimed_feet;
    } else {
        player.feet += glm::normalize(stride) * most_m;
        player.feet.y = std::min(player.feet.y, player.claimed_feet.y);
    }
    for (Glance& glance : player.glances) {
        if (glance.is_trusted) continue;
        const Vec3 top = player.feet + up * height_of(world, player);
        const Vec3 body = glm::mix(player.feet, top, share_along(player.feet, top, glance.claimed_eye));
        const bool is_too_far = distance_squared(glance.claimed_eye, body) > squared(limits.camera_reach_m);
        const Vec3 eye =
            is_too_far ? body + glm::normalize(glance.claimed_eye - body) * limits.camera_reach_m : glance.claimed_eye;
        glance.view.position = glance.frustum.eye = eye;
        if (is_too_far && player.last_view_tick == world.tick) count(world, Correction::camera);
    }
}

/// Of the last tick's views, only the newest still stands.
void keep_standing_view(Player& player) {
    if (player.glances.size() > 1) player.glances.erase(player.glances.begin(), player.glances.end() - 1);
}

}  // namespace

float height_of(const World& world, const Player& player) {
    return player.is_crouching ? world.settings().players.crouch_height_m : world.settings().players.height_m;
}

Vec3 head_of(const World& world, const Player& player) {
    return player.feet + up * (height_of(world, player) * (8.0F / 9));
}

Vec3 chest_of(const World& world, const Player& player) {
    return player.feet + up * (height_of(world, player) * (2.0F / 3));
}

void update_players(World& world, const Inputs& inputs) {
    for (const PlayerId id : inputs.departures) {
        if (Player* player = world.find(id)) leave(world, *player);
    }
    for (const Report& report : inputs.reports) take_report(world, report, inputs);

    const Tick timeout = world.ticks_in(world.settings().players.timeout_s);
    const Tick remembered = world.ticks_in(world.settings().players.resume_s);
    for (Player& player : world.players) {
        if (player.id == no_player) continue;
        const Tick silence = world.tick - player.last_report_tick;
        if (silence > timeout) leave(world, player);
        if (world.is_running()) player.until_respawn.advance(world.dt_s);
        if (player.is_present) {
            if (player.last_view_tick != world.tick) keep_standing_view(player);
            follow_claim(world, player);
        } else if (silence > timeout + remembered) {
            forget(world, player);
        }
    }
}

void leave(World& world, Player& player) {
    if (!std::exchange(player.is_present, false)) return;
    player.glances.clear();
    player.holds.clear();
    world.emit({.type = EventType::player_left, .player = player.id});
}

void set_health(World& world, Player& player, float health) {
    player.health = std::max(health, 0.0F);
    if (player.is_dead == (health <= 0)) return;
    player.is_dead = health <= 0;
    if (player.is_dead) player.until_respawn.start(world.settings().players.respawn_s);
    player.may_jump_until = world.tick + world.ticks_in(respawn_jump_s);
    world.emit({.type = player.is_dead ? EventType::player_died : EventType::player_respawned, .player = player.id});
}

}  // namespace stockstill::sim
