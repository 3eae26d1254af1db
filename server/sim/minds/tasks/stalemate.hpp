// Noticing that views have kept a hunter from everyone for some time, and calling on guards to break that.
#pragma once

namespace stockstill::sim {

struct Agent;
struct Context;

struct Stalemate {
    float held_up_s = 0;
    bool is_reported = false;
};

/// On every tick of a hunt. True on the one on which he reports it.
bool notice_stalemate(const Context& context, const Agent& agent, Stalemate& stalemate);
/// Makes a noise at the watcher's feet, if he is one who does, and says whether any guard is near enough to hear it.
bool lure_guards(const Context& context, const Agent& agent);

}  // namespace stockstill::sim
