// Blows: wind-up, strike, rest. A stalker's blow is pending until every view that could forbid it has arrived.
#pragma once

#include <optional>

#include "protocol/base/ids.hpp"
#include "protocol/base/math.hpp"
#include "server/sim/countdown.hpp"

namespace stockstill::sim {

struct World;
struct Agent;
struct Player;

struct PendingBlow {
    PlayerId victim = no_player;
    Tick tick = 0;
    /// Views up to here can still forbid it: a little past the blow, as clients only estimate the server's clock.
    double open_until_s = 0;
    Countdown patience;
};

struct Attack {
    Countdown wind_up;
    Countdown rest;  // runs in every state, so interrupting him does not hasten his next blow
    std::optional<PendingBlow> pending;
};

/// Near enough, with nothing solid between.
bool can_strike(World& world, const Agent& agent, const Player& player);
bool is_clear_to_strike(World& world, Vec3 feet, const Player& player);

/// Winds up, or first finishes his rest.
void begin_attack(const World& world, Agent& agent);
void cancel_attack(Agent& agent);
/// Takes back a pending blow that a view has turned out to forbid.
void forbid_blow(World& world, Agent& agent);

void strike(World& world);

}  // namespace stockstill::sim
