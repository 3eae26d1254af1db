// The doors of a world as they stand now.
#pragma once

#include <vector>

#include "protocol/base/manifest.hpp"
#include "server/sim/countdown.hpp"

namespace stockstill::sim {

struct World;
struct Agent;

struct Door {
    DoorMotion motion;               // as of its last change
    AgentId opener = AgentId::none;  // who has it ajar
    Tick pushed_tick = long_ago;
    Countdown until_open;
};

struct Doors {
    std::vector<Door> all;
    std::vector<DoorIndex> changed;    // during this tick
    std::vector<DoorIndex> unsettled;  // ajar, or shut only just now

    // One byte a door, as the occluders take them.
    std::vector<std::uint8_t> blocking;     // stops bodies, blows and sound
    std::vector<std::uint8_t> hiding;       // stops sight
    std::vector<std::uint8_t> long_hiding;  // has done so for long enough that every client knows
};

/// Puts every door as the level has it.
void reset_doors(World& world);
void set_door(World& world, DoorIndex index, DoorState state);
/// Called on each tick for which an agent works at a closed door.
void push_door(World& world, const Agent& agent, DoorIndex index);
/// Shuts what is no longer being pushed. A stalker frozen in the act keeps his door ajar.
void settle_doors(World& world);

}  // namespace stockstill::sim
