// States, verdicts and events in words. The page and `replay --explain` say the same things because both use this.
#pragma once

#include <string>

#include "server/view/frame.hpp"

namespace stockstill::inspector {

/// "he saw ann": why he is in his present state.
std::string reason_in_words(const view::Agent& agent, const view::PlayerNames& names);
/// "gives up".
std::string_view timer_in_words(TimerKind kind);
/// "blocked by cellar door".
std::string verdict_in_words(const view::Pair& pair);
/// What the player's screen holds and what the server made of it; empty if nothing is held.
std::string hold_in_words(const view::Pair& pair, const view::Frame& frame);
/// "butler is chasing: he saw ann".
std::string event_in_words(const view::NamedEvent& named, const view::PlayerNames& names);

/// Walking a route and turning about, which would bury everything else in a list.
bool is_routine(const Event& event);

/// One player's part in whether a stalker is watched.
struct Witness {
    const view::Player* player = nullptr;
    view::Pair pair;  // made up, for one whom the stalker does not track
    std::string verdict;
    float distance_m = 0;
};

/// Every player present: his watchers first, and then the nearest.
std::vector<Witness> witnesses_of(const view::Agent& stalker, const view::Frame& frame);

}  // namespace stockstill::inspector
