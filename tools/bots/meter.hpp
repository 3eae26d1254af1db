// Measures one connection from its client's statistics.
#pragma once

#include <optional>

#include "clients/core/client.hpp"
#include "tools/bots/measures.hpp"

namespace stockstill::bots {

class Meter {
public:
    explicit Meter(Measures& measures) : measures_(measures) {}

    /// After each datagram that a connected client has been given.
    void note_arrival(const client::LinkStatistics& statistics, double arrived_s);
    /// After each of its frames.
    void note_frame(const client::LinkStatistics& statistics, double now_s);

private:
    struct Reading {
        double time_s = 0;
        double last_snapshot_s = 0;
        client::LinkStatistics statistics;
    };

    Measures& measures_;
    std::uint64_t snapshots_ = 0;
    std::optional<double> last_snapshot_s_;
    std::optional<Reading> window_start_;
};

}  // namespace stockstill::bots
