// What a load test has measured so far.
#pragma once

#include <map>
#include <string>

#include "tools/bots/bot.hpp"
#include "tools/bots/distribution.hpp"

namespace stockstill::bots {

struct Measures {
    double elapsed_s = 0;
    std::uint64_t bots = 0;
    std::uint64_t online = 0;
    std::uint64_t connected = 0;                    // bots that got in at least once
    std::uint64_t connections = 0;                  // more than that, with churn
    std::uint64_t failed = 0;                       // attempts that never got in
    std::uint64_t dropped = 0;                      // connections that ended without the bot asking
    std::map<std::string, std::uint64_t> failures;  // both of those, by cause
    bool is_on_another_world = false;

    std::uint64_t snapshots = 0;
    Distribution connect_ms;       // until the whole manifest had arrived
    Distribution snapshot_gap_ms;  // between arrivals

    // One sample for each bot and second.
    Distribution round_trip_ms;
    Distribution snapshot_hz;
    Distribution down_kbps;
    Distribution up_kbps;
    Distribution server_tick_hz;
    int nominal_tick_hz = 0;

    Tally play;

    // The tester itself.
    double cpu_s = 0;
    double lost_s = 0;  // by which it fell so far behind that it skipped frames
    std::uint64_t frames = 0;
    std::uint64_t send_failures = 0;
    Distribution frame_late_ms;
};

}  // namespace stockstill::bots
