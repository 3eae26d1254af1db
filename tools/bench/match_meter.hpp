// Proof of work: what a match's agents did, and how fresh its clients' knowledge of them was.
#pragma once

#include <vector>

#include "tools/bench/arena.hpp"
#include "tools/bench/movement_meter.hpp"
#include "tools/bots/distribution.hpp"

namespace stockstill::bench {

/// Clients are checked on every living agent this near to their player, whatever the server chose to tell them.
constexpr float known_radius_m = 40;

struct MatchWork {
    Movement movement;
    // Shares of all agents or players, on the average tick.
    double off_patrol_share = 0;
    double dead_share = 0;
    double players_alive_share = 0;

    std::uint64_t chases = 0;
    std::uint64_t freezes = 0;
    std::uint64_t hits = 0;
    std::uint64_t player_deaths = 0;
    std::uint64_t rays = 0;
    std::uint64_t paths = 0;
    std::uint64_t slides = 0;

    bots::Distribution known_age_ms;
    double unknown_share = 0;  // not heard of at all, as just after a respawn
    double bytes_per_agent_update = 0;
    double status_bytes_per_agent_update = 0;
    double down_kbps = 0;  // for each client
};

/// It counts from when it is made.
class MatchMeter {
public:
    explicit MatchMeter(const Arena& arena);

    void after_tick();
    /// When the clients have been given that tick's snapshots.
    void after_play();
    MatchWork result() const;

private:
    struct Totals {
        sim::Counters world;
        match::Counters match;
        std::uint64_t bytes_to_clients = 0;
        std::uint64_t slides = 0;
    };

    Totals totals() const;
    void check_knowledge(const client::Client& client);

    const Arena& arena_;
    const sim::World& world_;
    Totals at_start_;
    MovementMeter movement_;
    std::vector<Body> bodies_;
    MatchWork sums_;
    std::uint64_t ticks_ = 0;
    std::uint64_t unknown_ = 0;
};

}  // namespace stockstill::bench
