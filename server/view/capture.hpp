// Takes a frame from a world, which it leaves untouched.
#pragma once

#include "server/sim/world.hpp"
#include "server/view/frame.hpp"

namespace stockstill::view {

/// Each includes those before it.
enum class Detail : std::uint8_t {
    outward,    // poses, states, verdicts and events
    minds,      // routes, paths and timers
    obstacles,  // what hides each stalker from each player; only this casts rays
};

Frame capture(const sim::World& world, Detail detail);
/// The same into a frame whose storage is used again.
void capture(const sim::World& world, Detail detail, Frame& frame);
void capture_events(const sim::World& world, std::vector<NamedEvent>& events);

/// Raises a frame to Detail::obstacles. It needs no world, so another thread can do it.
void name_obstacles(const level::Level& level, Frame& frame);

}  // namespace stockstill::view
