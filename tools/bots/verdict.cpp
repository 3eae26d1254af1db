#include "tools/bots/verdict.hpp"

#include <fmt/format.h>

namespace stockstill::bots {
namespace {

constexpr double most_missed_frame_share = 0.02;
constexpr double most_cpu_share = 0.95;
constexpr double least_tick_rate_share = 0.97;

std::string_view advice_on(std::string_view cause) {
    if (cause == "nothing_listening") return ": no server has that port. Check --server";
    if (cause == "no_answer") {
        return ": a server refuses a token in silence. Check --server, and that both ends have the same key, token "
               "lifetime and time of day";
    }
    if (cause == "server_full") return ": raise the server's --max-clients";
    if (cause == "version_mismatch") return ": the server is of another release";
    return "";
}

void check_connections(const Measures& measures, std::vector<std::string>& faults) {
    for (const auto& [cause, count] : measures.failures) {
        faults.push_back(
            fmt::format("{} connection{} ended in {}{}", count, count == 1 ? "" : "s", cause, advice_on(cause)));
    }
    if (faults.empty() && measures.connected < measures.bots) {
        faults.push_back(fmt::format("only {} of {} bots had connected", measures.connected, measures.bots));
    }
}

void check_thresholds(const Measures& measures, const Thresholds& limits, std::vector<std::string>& faults) {
    const auto check = [&](std::string_view what, const Distribution& samples, std::optional<double> limit,
                           bool is_most) {
        if (!limit) return;
        const int percent = is_most ? 99 : 1;
        const double value = samples.percentile(percent);
        if (samples.count() == 0) {
            faults.push_back(fmt::format("{} has a threshold, but was never measured", what));
        } else if (is_most ? value > *limit : value < *limit) {
            faults.push_back(
                fmt::format("{} p{} is {:.1f}, {} {}", what, percent, value, is_most ? "over" : "under", *limit));
        }
    };
    check("connect_ms", measures.connect_ms, limits.max_connect_ms, true);
    check("round_trip_ms", measures.round_trip_ms, limits.max_round_trip_ms, true);
    check("snapshot_gap_ms", measures.snapshot_gap_ms, limits.max_gap_ms, true);
    check("snapshot_hz", measures.snapshot_hz, limits.min_snapshot_hz, false);
    check("down_kbps", measures.down_kbps, limits.max_down_kbps, true);

    if (!limits.max_slides) return;
    const std::uint64_t slides = measures.play.slides_m.count();
    if (measures.is_on_another_world) {
        faults.emplace_back("sliding has a threshold, but cannot be judged without the server's world");
    } else if (static_cast<double>(slides) > *limits.max_slides) {
        faults.push_back(fmt::format("{} slides were seen, over {}", slides, *limits.max_slides));
    }
}

}  // namespace

TestVerdict judge(const Measures& measures, const Thresholds& thresholds) {
    TestVerdict verdict;
    check_connections(measures, verdict.faults);
    check_thresholds(measures, thresholds, verdict.faults);
    if (measures.elapsed_s > 0) {
        verdict.tester_cpu_share = measures.cpu_s / measures.elapsed_s;
        verdict.missed_frame_share = measures.lost_s / measures.elapsed_s;
    }
    verdict.is_tester_behind = verdict.missed_frame_share > most_missed_frame_share ||
                               verdict.tester_cpu_share > most_cpu_share || measures.send_failures > 0;
    verdict.is_server_behind = measures.server_tick_hz.count() > 0 &&
                               measures.server_tick_hz.mean() < least_tick_rate_share * measures.nominal_tick_hz;
    return verdict;
}

}  // namespace stockstill::bots
