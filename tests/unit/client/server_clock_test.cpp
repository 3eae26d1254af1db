#include "clients/core/server_clock.hpp"

#include "protocol/base/random.hpp"
#include "tests/support/catch.hpp"

namespace stockstill::client {
namespace {

/// Snapshots at 30 Hz, read at 120 frames a second by a client whose clock is 1000 s ahead.
struct Stream {
    void run(double seconds) {
        for (const double end_s = now_s + seconds; now_s < end_s; now_s += 1.0 / 120) {
            for (; next_arrival_s <= now_s; next_tick_s += 1.0 / 30, next_arrival_s = next_tick_s + delay()) {
                if (random.chance(loss)) continue;
                clock.observe(next_tick_s - stalled_s, now_s + 1000, now_s - next_tick_s + delay());
                newest_s = next_tick_s - stalled_s;
            }
            const double before_s = clock.drawn_time_s();
            clock.advance(now_s + 1000);
            const double pace = (clock.drawn_time_s() - before_s) * 120;
            uneven_frames += static_cast<int>(std::abs(pace - 1) > 0.09);
            starved_frames += static_cast<int>(clock.drawn_time_s() > newest_s + 0.005);
        }
    }
    double delay() { return one_way_s + random.between(-jitter_s, jitter_s); }
    double clock_error_s() const { return clock.server_time_s(now_s + 1000) - (now_s - stalled_s); }
    double behind_s() const { return now_s - stalled_s - clock.drawn_time_s(); }

    double one_way_s = 0.1;
    float jitter_s = 0;
    float loss = 0;
    double stalled_s = 0;
    ServerClock clock;
    Random random{1};
    double now_s = 0;
    double next_tick_s = 0;
    double next_arrival_s = 0.1;
    double newest_s = 0;
    int uneven_frames = 0;
    int starved_frames = 0;
};

TEST_CASE("the delay grows with jitter and loss, shrinks again after, and the drawn time never jerks") {
    Stream stream;
    stream.run(5);
    const double calm_s = stream.behind_s();
    CHECK(calm_s < 0.16);
    stream.uneven_frames = 0;
    stream.jitter_s = 0.03F;
    stream.loss = 0.1F;
    stream.run(8);
    stream.starved_frames = 0;
    stream.run(20);
    CHECK(stream.behind_s() > calm_s + 0.015);
    CHECK(stream.starved_frames < 0.08 * 20 * 120);
    CHECK(std::abs(stream.clock_error_s()) < 0.015);
    CHECK(stream.clock.round_trip_s() == Approx(0.2).margin(0.02));
    stream.jitter_s = stream.loss = 0;
    stream.run(12);
    CHECK(stream.behind_s() == Approx(calm_s).margin(0.01));
    CHECK(stream.uneven_frames == 0);
}

TEST_CASE("a blackout changes neither estimate") {
    Stream stream;
    stream.run(5);
    const double calm_s = stream.behind_s();
    stream.loss = 1;
    stream.run(3);
    stream.loss = 0;
    stream.run(2);
    CHECK(stream.behind_s() < calm_s + 0.04);
    CHECK(std::abs(stream.clock_error_s()) < 0.01);
}

TEST_CASE("when the server drops a backlog, both estimates follow within a quarter of a second") {
    Stream stream;
    stream.run(5);
    stream.stalled_s = 2;
    stream.run(0.25);
    CHECK(std::abs(stream.clock_error_s()) < 0.01);
    CHECK(stream.behind_s() == Approx(0.14).margin(0.04));
}

}  // namespace
}  // namespace stockstill::client
