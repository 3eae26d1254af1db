#include "tools/bench/movement_meter.hpp"

#include "tests/support/catch.hpp"

namespace stockstill::bench {

TEST_CASE("walking counts as movement, and standing and jumping do not") {
    MovementMeter meter(0.1);
    std::vector<Body> bodies{{{0, 0, 0}, 0.4F}, {{0, 0, 20}, 0.4F}};
    for (int tick = 0; tick <= 100; ++tick) {
        meter.observe(bodies, tick == 30 ? 1 : 0);
        bodies[0].position.x += 0.15F;
        if (tick == 50) bodies[1].position.x += 30;
    }
    CHECK(meter.result().walked_m == Approx(15).margin(0.01));
    CHECK(meter.result().moving_share == Approx(0.5));
    CHECK(meter.result().markers_reached == 1);
}

TEST_CASE("an agent is stuck only if he has somewhere to go and gets nowhere") {
    MovementMeter meter(0.1);
    std::vector<Body> bodies{{{0, 0, 0}, 0.4F, true, true}, {{0, 0, 5}, 0.4F, true, true}, {{0, 0, 9}, 0.4F}};
    for (int tick = 0; tick < 60; ++tick) {
        if (tick == 45) CHECK(meter.result().stuck == 0);
        bodies[0].position.x += 0.05F;
        bodies[1].position.x = tick % 2 == 0 ? 0.1F : -0.1F;
        meter.observe(bodies, 0);
    }
    CHECK(meter.result().stuck == 1);
}

TEST_CASE("two bodies in one place are one overlap; touching, or standing on a corpse, is none") {
    MovementMeter meter(0.1);
    const std::vector<Body> bodies{{{0, 0, 0}, 0.4F},     {{0.5F, 0, 0}, 0.4F}, {{0, 0, 5}, 0.4F},
                                   {{0.75F, 0, 5}, 0.4F}, {{0, 0, 9}, 0.4F},    {{0, 0, 9}, 0.4F, false}};
    for (int tick = 0; tick < 30; ++tick) meter.observe(bodies, 0);
    CHECK(meter.result().overlaps == 1);
}

}  // namespace stockstill::bench
