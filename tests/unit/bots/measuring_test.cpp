#include <algorithm>

#include "tests/support/catch.hpp"
#include "tools/bots/meter.hpp"
#include "tools/bots/report.hpp"

namespace stockstill::bots {
namespace {

/// Ten seconds of a server that runs at `tick_hz`, of whose snapshots every tenth is lost.
Measures measured_at(double tick_hz) {
    Measures measures{.elapsed_s = 10, .bots = 1, .connected = 1, .connections = 1, .nominal_tick_hz = 30};
    Meter meter(measures);
    client::LinkStatistics statistics{.round_trip_s = 0.05};
    for (Tick tick = 1; static_cast<double>(tick) <= 10 * tick_hz; ++tick) {
        const double now_s = static_cast<double>(tick) / tick_hz;
        if (tick % 10 != 0) {
            statistics.newest_tick = tick;
            ++statistics.snapshots;
            statistics.bytes_received += 500;
            meter.note_arrival(statistics, now_s);
            meter.note_arrival(statistics, now_s + 0.001);  // a second datagram of the same tick
        }
        meter.note_frame(statistics, now_s + 0.01);
    }
    return measures;
}

}  // namespace

TEST_CASE("percentiles are within 0.4% of those of the sorted samples") {
    Random random(7);
    Distribution distribution;
    std::vector<double> samples;
    for (int count = 0; count < 10'000; ++count) {
        samples.push_back(std::exp(random.between(-6, 12)));
        distribution.add(samples.back());
    }
    std::ranges::sort(samples);
    for (const int percent : {1, 50, 90, 99, 100}) {
        CHECK(distribution.percentile(percent) == Approx(samples[percent * 100 - 1]).epsilon(0.004));
    }
    CHECK(distribution.max() == samples.back());
}

TEST_CASE("no samples, zeros and huge samples all have percentiles") {
    Distribution distribution;
    CHECK(distribution.percentile(99) == 0);
    distribution.add(1e30);
    CHECK(distribution.percentile(50) == 1e30);
    distribution.add(0);
    CHECK(distribution.percentile(50) == 0);
}

TEST_CASE("loss shows in the snapshot rate and the gaps, and is not blamed on the server") {
    const Measures measures = measured_at(30);
    CHECK(measures.snapshots == 270);
    CHECK(measures.snapshot_hz.mean() == Approx(27).margin(0.3));
    CHECK(measures.snapshot_gap_ms.percentile(50) == Approx(33.3).margin(0.3));
    CHECK(measures.snapshot_gap_ms.percentile(99) == Approx(66.7).margin(0.3));
    CHECK(measures.down_kbps.mean() == Approx(27 * 4).margin(1.5));
    CHECK(measures.round_trip_ms.max() == Approx(50));
    CHECK_FALSE(judge(measures, {}).is_server_behind);
    CHECK(judge(measured_at(25), {}).is_server_behind);
}

TEST_CASE("each threshold passes on one side of the measure and fails on the other") {
    Measures measures = measured_at(30);
    measures.connect_ms.add(200);
    measures.play.slides_m.add(0.2);
    CHECK(judge(measures, {210, 55, 70, 25, 120, 1}).passed());
    CHECK_THAT(judge(measures, {.max_connect_ms = 190}).faults.at(0), says("connect_ms p99 is 200.0, over 190"));
    CHECK_THAT(judge(measures, {.max_round_trip_ms = 45}).faults.at(0), says("round_trip_ms"));
    CHECK_THAT(judge(measures, {.max_gap_ms = 60}).faults.at(0), says("snapshot_gap_ms"));
    CHECK_THAT(judge(measures, {.min_snapshot_hz = 29}).faults.at(0), says("under 29"));
    CHECK_THAT(judge(measures, {.max_down_kbps = 100}).faults.at(0), says("down_kbps"));
    CHECK_THAT(judge(measures, {.max_slides = 0}).faults.at(0), says("slides"));
}

TEST_CASE("a threshold on something that was not measured fails") {
    Measures measures = measured_at(30);
    CHECK_FALSE(judge(measures, {.max_connect_ms = 1000}).passed());
    measures.is_on_another_world = true;
    CHECK_FALSE(judge(measures, {.max_slides = 5}).passed());
}

TEST_CASE("a dropped bot fails the test, and so does one that never called") {
    Measures measures = measured_at(30);
    measures.bots = 2;
    CHECK_THAT(judge(measures, {}).faults.at(0), says("only 1 of 2"));
    measures.connected = 2;
    measures.failures["timed_out"] = 1;
    CHECK_THAT(judge(measures, {}).faults.at(0), says("timed_out"));
}

TEST_CASE("the report says when the tester could not keep up") {
    Measures measures = measured_at(30);
    const auto report = [&] { return text_report(measures, judge(measures, {})); };
    measures.cpu_s = 5;
    CHECK_THAT(report(), !says("bottleneck"));
    SECTION("for want of a core") {
        measures.cpu_s = 9.9;
    }
    SECTION("as it was kept waiting") {
        measures.lost_s = 1;
    }
    CHECK_THAT(report(), says("The tester was a bottleneck"));
}

}  // namespace stockstill::bots
