// Who is watching an agent who freezes when watched: by the server's own sight test, or by holding one of his past
// poses on screen.
#pragma once

#include <optional>
#include <vector>

#include "protocol/base/body_sight.hpp"
#include "protocol/base/player_state.hpp"
#include "server/sim/senses/trail.hpp"
#include "server/space/shadow.hpp"

namespace stockstill {

/// What one player's latest view comes to.
STOCKSTILL_NAMED_ENUM(Verdict, too_far, eyes_closed, out_of_view, blocked, watching, holding);

/// What the server made of a hold. The last two still count as watching, but move nobody.
STOCKSTILL_NAMED_ENUM(HoldVerdict, accepted, off_his_path, not_in_view, too_old, past_a_strike);

namespace sim {

struct World;
struct Agent;
struct Context;
struct Glance;

/// A hold, and the server's findings on it.
struct Claim {
    Hold hold;
    HoldVerdict verdict = HoldVerdict::off_his_path;
    Footstep spot;
    Tick rewindable_until = long_ago;
    std::optional<Vec3> witness;     // the place on his path that the view was found to show
    std::optional<Vec3> settled_at;  // the nearest point of the mesh, once he has been put there
    Tick in_doubt_since = long_ago;  // for as long as it has been neither accepted nor where he is
    Tick refused_tick = long_ago;    // when the client was to be made to let go

    bool is_watching() const {
        return hold.on_screen && verdict != HoldVerdict::off_his_path && verdict != HoldVerdict::not_in_view;
    }
};

/// One such agent and one player near him.
struct Pair {
    PlayerId player = no_player;
    std::uint32_t slot = 0;
    Verdict verdict = Verdict::too_far;
    bool is_watcher = false;  // which outlasts the verdict by the release time
    Tick last_shown_tick = long_ago;
    std::optional<Claim> claim;  // that of the standing view
    level::Cover cover;          // what last stood between them
};

struct Watched {
    std::vector<Pair> pairs;  // by player slot
    Trail trail;
    Tick last_shown_tick = long_ago;
    Tick last_strike_tick = long_ago;
    bool is_watched = false;
    bool was_put_back = false;  // on this tick
};

Figure figure_of(const Agent& agent, Vec3 feet, float lean);
Footstep footstep_of(const World& world, const Agent& agent);

/// By an obstacle. The game draws those itself, and one screen may lag another by as much as a hold may.
bool is_hidden_on_every_screen(const World& world, Vec3 eye, Vec3 point);
/// Whether nothing opaque lies between two points, with these doors in the way.
bool shows_through(const Context& context, Vec3 from, Vec3 to, std::span<const std::uint8_t> hiding_doors);
/// The sight test against the level, with no rays cast into the shadows, which must be from the frustum's eye.
Sight look_past(const Context& context, const Figure& figure, const Frustum& frustum, Sampling sampling,
                std::span<const std::uint8_t> hiding_doors, std::span<const level::Shadow> shadows);
/// The same, for an eye that moves. `cover` is kept from one look to the next, and changes only how many rays it takes.
Sight look_for(const Context& context, const Figure& figure, const Frustum& frustum, Sampling sampling,
               std::span<const std::uint8_t> hiding_doors, level::Cover& cover);

// The three steps of being watched, in order.
/// Updates his pairs from this tick's views.
void judge_views(const Context& context, Agent& agent);
/// Moves him to one of the held poses, unless somebody sees him where he is.
void settle_on_a_hold(World& world, Agent& agent);
/// Says whether he is watched, where he now is.
void count_watchers(const Context& context, Agent& agent);

/// For one who has been put somewhere new.
void forget_watchers(const World& world, Agent& agent);
/// Whether anybody's standing view would show him, or nearly, at `feet`.
bool would_be_seen(const Context& context, Agent& agent, Vec3 feet);

bool is_at(const Agent& agent, const Claim& claim);
/// Checks the hold, if any, that this view has on him, and leaves the findings in the pair.
void examine_hold(const Context& context, const Agent& agent, const Glance& glance, Pair& pair);

}  // namespace sim
}  // namespace stockstill
