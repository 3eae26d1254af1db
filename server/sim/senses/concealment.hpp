// Whether the level alone hides a spot from everywhere that any player could soon be, whichever way they face. What
// happens there is on no screen, however late their views are. Doors and obstacles hide nothing, as they can move.
#pragma once

#include <optional>
#include <vector>

#include "protocol/base/ids.hpp"
#include "server/space/ground_search.hpp"
#include "server/world/archetype.hpp"

namespace stockstill::sim {

struct Agent;
struct Player;
struct World;

class Concealment {
public:
    /// How far ahead of the players it looks, and how far back at an agent.
    static constexpr float span_s = 0.75F;

    /// Finds where the players who are told of agents near that point could be. False if they are too many to say.
    bool survey(World& world, Vec3 near);
    // These go by the last survey.
    bool hides(World& world, const level::Archetype& body, Vec3 feet) const;
    /// Both where he is, and where a late screen may still draw him.
    bool has_hidden(World& world, const Agent& agent) const;

    /// A survey is dear, so agents take turns at it. False once there has been one on this tick.
    bool is_free(const World& world) const;

private:
    void add_eyes_of(World& world, const Player& player, const level::Navigator& navigator);

    std::optional<level::Navigator> navigator_;  // for the smallest body, with every door and link open
    std::optional<level::GroundGrid> grid_;
    level::GroundSearch flood_;
    std::vector<Vec3> eyes_;
    Tick surveyed_tick_ = long_ago;
};

bool can_vanish(World& world, const Agent& agent);
bool can_appear(World& world, const level::Archetype& body, Vec3 feet);

}  // namespace stockstill::sim
