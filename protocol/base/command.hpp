// A one-off request to change the world.
#pragma once

#include <string>

#include "protocol/base/ids.hpp"
#include "protocol/base/math.hpp"
#include "protocol/base/vocabulary.hpp"

namespace stockstill {

/// Each kind reads only the fields that name it.
struct Command {
    CommandKind kind = CommandKind::unknown;
    AgentId agent = AgentId::none;  // damage_agent, set_route, stun_agent, teleport_agent, remove_agent
    PlayerId player = no_player;    // who did it (noise, damage_agent), or whom it is about (respawn, *_player*)
    DoorIndex door = no_door;       // use_door, set_door
    DoorState door_state = DoorState::unknown;  // set_door, use_door
    Vec3 position{0};        // noise, teleport_agent, spawn_agent; where the shot came from for damage_agent
    float yaw_deg = 0;       // teleport_agent, spawn_agent
    float amount = 0;        // loudness (noise), damage (damage_agent), seconds (stun_agent), set_player_health
    Tick drawn_tick = 0;     // damage_agent: the tick on the shooter's screen
    std::uint64_t seed = 0;  // reset
    bool targetable = true;  // set_player_flags
    bool can_watch = true;   // set_player_flags
    std::string name;        // spawn_agent
    std::string archetype;   // spawn_agent
    std::string route;       // set_route, spawn_agent; empty or "None" for no route

    bool operator==(const Command&) const = default;
};

}  // namespace stockstill
