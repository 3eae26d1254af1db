// What a load test's measures come to: whether it passed, and who fell behind.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/bots/measures.hpp"

namespace stockstill::bots {

/// Each is on the worst 1% of the samples, but for slides, which are counted.
struct Thresholds {
    std::optional<double> max_connect_ms;
    std::optional<double> max_round_trip_ms;
    std::optional<double> max_gap_ms;
    std::optional<double> min_snapshot_hz;
    std::optional<double> max_down_kbps;
    std::optional<double> max_slides;
};

struct TestVerdict {
    std::vector<std::string> faults;  // none if it passed
    double tester_cpu_share = 0;
    double missed_frame_share = 0;
    bool is_tester_behind = false;  // so the server got less load than was asked for
    bool is_server_behind = false;

    bool passed() const { return faults.empty(); }
};

TestVerdict judge(const Measures& measures, const Thresholds& thresholds);

}  // namespace stockstill::bots
