// Getting somewhere unseen. A mind sets an errand, the planner finds a way for it in its own time, and he follows that.
#pragma once

#include <algorithm>
#include <bitset>
#include <optional>
#include <vector>

#include "server/sim/mind.hpp"
#include "server/space/ground_grid.hpp"

namespace stockstill::sim {

struct World;
struct Player;

struct Quarry {
    PlayerId player = no_player;
    float weight = 1;  // the way to them counts as this share of its length
    Preference preference = Preference::soonest;
};

struct Errand {
    enum class Kind : std::uint8_t { to_prey, to_hiding, to_ambush };

    Kind kind = Kind::to_prey;
    std::vector<Quarry> quarries;  // his present prey first
};

struct Way {
    Plan plan;                               // with no corners, he needs no detour, or none was found
    std::vector<level::GroundPoint> points;  // that it passes, sorted
    std::bitset<512> filter;                 // their numbers, wrapped round
    Vec3 start{0};
    PlayerId prey = no_player;
    Vec3 prey_at{0};

    bool passes(level::GroundPoint point) const {
        return filter[point % filter.size()] && std::ranges::binary_search(points, point);
    }
};

/// Ground that he shuns for a while.
struct Mark {
    Vec3 position{0};
    /// It stopped him, though his plan had it as unseen. Otherwise he was spotted coming this way.
    bool is_in_view = false;
    Countdown life;
};

struct Wayfinder {
    std::optional<Errand> errand;  // until the planner has answered it
    std::uint32_t errand_number = 0;
    std::optional<Way> answer;  // until he takes it up
    float since_answer_s = 0;

    Way way;
    std::size_t next_corner = 0;
    PlayerId chosen = no_player;  // the prey of the planner's last answer, even once he has dropped that way

    std::uint64_t bias_seed = 0;  // of a random cost on each piece of ground, which varies his routes
    float wariness_s = 0;         // for which views have lately held him up
    std::vector<Mark> marks;
    std::vector<Vec3> footprints;  // a few, some way apart, newest last
    /// Having turned back, he does not do so again until this is over, or a player who turns could keep him pacing.
    Countdown resolve;
    std::uint8_t times_turned_back = 0;
    Vec3 lurked_at{0};

    bool has_way() const { return next_corner < way.plan.corners.size(); }
};

/// Forgets his way and his errand, and draws a new `bias_seed`. He keeps his marks.
void start_afresh(Agent& agent);
void set_errand(Agent& agent, Errand errand);
/// Whether his way is old enough to be worth planning again.
bool wants_new_way(const World& world, const Agent& agent);
/// Takes up the planner's answer, and says whether there was one.
bool take_answer(Agent& agent);
/// Keeps him going along his way. False once there is none left.
bool follow_way(const Context& context, Agent& agent);
/// By his way while that leads to them, and otherwise straight to `approach`. Whether it is by his way.
bool close_in(const Context& context, Agent& agent, const Player& prey, Vec3 approach);
/// Far from everyone, and somewhere else again if he is disturbed there. Whether he is still on his way.
bool go_into_hiding(const Context& context, Agent& agent, bool is_new_start);
/// Whether a view holds him up. One who is after prey goes on lurking while each new plan edges him along it.
bool is_lurking(Agent& agent, bool is_after_prey);
/// Less the corners that he has passed.
Plan plan_ahead(const Wayfinder& finder);
/// On every tick: what he learns from being held up or seen.
void learn_from_views(const World& world, Agent& agent);
/// He will come another way next time, if there is one.
void shun_this_approach(Agent& agent);

void describe_wayfinder(StateVisitor& visit, Wayfinder& wayfinder);

}  // namespace stockstill::sim
