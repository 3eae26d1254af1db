#include "tools/bots/meter.hpp"

#include <utility>

namespace stockstill::bots {

void Meter::note_arrival(const client::LinkStatistics& statistics, double arrived_s) {
    if (statistics.snapshots == snapshots_) return;
    measures_.snapshots += statistics.snapshots - std::exchange(snapshots_, statistics.snapshots);
    if (last_snapshot_s_) measures_.snapshot_gap_ms.add(1000 * (arrived_s - *last_snapshot_s_));
    last_snapshot_s_ = arrived_s;
}

void Meter::note_frame(const client::LinkStatistics& statistics, double now_s) {
    constexpr double window_s = 1;
    if (!last_snapshot_s_) return;
    if (window_start_ && now_s - window_start_->time_s < window_s) return;
    const std::optional<Reading> start = std::exchange(window_start_, Reading{now_s, *last_snapshot_s_, statistics});
    if (!start) return;

    const client::LinkStatistics& before = start->statistics;
    const auto per_s = [&](std::uint64_t count) { return static_cast<double>(count) / (now_s - start->time_s); };
    measures_.round_trip_ms.add(1000 * statistics.round_trip_s);
    measures_.snapshot_hz.add(per_s(statistics.snapshots - before.snapshots));
    measures_.down_kbps.add(per_s(statistics.bytes_received - before.bytes_received) * 8 / 1000);
    measures_.up_kbps.add(per_s(statistics.bytes_sent - before.bytes_sent) * 8 / 1000);
    // By the ticks' own numbers, which lost snapshots do not affect.
    if (const double span_s = *last_snapshot_s_ - start->last_snapshot_s; span_s > window_s / 2) {
        measures_.server_tick_hz.add(static_cast<double>(statistics.newest_tick - before.newest_tick) / span_s);
    }
}

}  // namespace stockstill::bots
