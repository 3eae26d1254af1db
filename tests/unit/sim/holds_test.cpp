// A false claim gains little. The stalker runs from the origin along +Z at ann, who has her back to him.
#include "tests/unit/sim/driver.hpp"

namespace stockstill::test {
namespace {

constexpr PlayerId ann = 1;
constexpr PlayerId bob = 2;
constexpr Vec3 anns_place{0, 0, 22};

struct Chase : Driver {
    explicit Chase(const std::string& more = "", const std::vector<std::string>& overrides = {})
        : Driver(ground() + stalker_at({0, 0, 0}) + more, overrides) {}

    void run_until(float z) {
        while (agent().position().z < z - 0.01F) {
            report(ann, anns_place, 0);
            step();
        }
    }
    std::vector<Hold> hold_at(Vec3 position, bool on_screen = true) const {
        return {{agent().id, 0, position, on_screen}};
    }
    HoldVerdict claim(Vec3 position, float yaw_deg = 180, bool on_screen = true) {
        report(ann, anns_place, yaw_deg, hold_at(position, on_screen));
        step();
        return agent().watched->pairs.at(0).claim.value().verdict;
    }
    float z() const { return agent().position().z; }
};

TEST_CASE("an honest hold puts him back, between ticks too") {
    Chase chase;
    chase.run_until(10);
    CHECK(chase.claim({0, 0, 7.1F}) == HoldVerdict::accepted);
    CHECK(chase.z() == Approx(7.1));
    CHECK(chase.agent().state() == AgentState::frozen);
    CHECK(chase.agent().gait == Gait::run);
}

TEST_CASE("he is put back only along his own path, and only 0.75 s") {
    Chase chase;
    chase.run_until(10);
    CHECK(chase.claim({0.5F, 0, 8}) == HoldVerdict::off_his_path);
    CHECK(chase.claim({0, 0, 11}) == HoldVerdict::off_his_path);
    CHECK(chase.claim({0, 0, 5}) == HoldVerdict::too_old);
    CHECK(chase.z() == Approx(10));
}

TEST_CASE("one rewind after another gets no further than one") {
    Chase chase;
    chase.run_until(10);
    for (int step = 1; step <= 20; ++step) chase.claim({0, 0, 10 - 0.5F * static_cast<float>(step)});
    CHECK(chase.z() >= 10 - 6 * 0.75);
    CHECK(chase.z() < 10);
}

TEST_CASE("a spot that the view could not show is refused, and freezes nobody") {
    const bool is_walled = GENERATE(true, false);
    const bool on_screen = GENERATE(true, false);
    Chase chase(is_walled ? wall_at(21, -3, 3) : "");
    chase.run_until(10);
    CHECK(chase.claim(chase.agent().position() - chase.agent().velocity_mps * 0.3F, is_walled ? 180 : 0, on_screen) ==
          HoldVerdict::not_in_view);
    CHECK(chase.agent().state() == AgentState::stalking);
    CHECK(chase.world.counters.rewinds == 0);
}

TEST_CASE("on a crawl through a solid wall, he can be held by whatever sticks out of it") {
    Chase chase(block({-25, 0, 5}, {25, 4, 6}) + link_from({0, 0, 4}, {0, 0, 7}, "crawl", "speed_mps = 6"));
    chase.run_until(7);
    CHECK(chase.claim({0, 0, 5.1F}) == HoldVerdict::not_in_view);
    CHECK(chase.claim({0, 0, 5.7F}) == HoldVerdict::accepted);
    CHECK(chase.z() == Approx(5.7));
}

TEST_CASE("he is not put back while someone else watches, but is once they look away") {
    Chase chase;
    chase.run_until(10);
    for (int tick = 0; tick < 60; ++tick) {
        chase.report(bob, {20, 0, 10}, -90);
        chase.claim({0, 0, 8});
        REQUIRE(chase.z() == Approx(10));
    }
    chase.report(bob, {20, 0, 10}, 90);
    chase.claim({0, 0, 8});
    CHECK(chase.z() == Approx(8));
}

TEST_CASE("a held pose counts as watching, wherever the server has him") {
    Chase chase;
    chase.run_until(12);
    for (int tick = 0; tick < 30; ++tick) {
        chase.report(ann, anns_place, 0);
        chase.report(bob, {8, 0, 1}, -90, chase.hold_at({0, 0, 1}));
        chase.step();
    }
    CHECK(chase.z() == Approx(12));
    CHECK(chase.agent().watched->pairs.at(1).verdict == Verdict::holding);
}

TEST_CASE("he is never put back past a blow that has landed") {
    Chase chase;
    chase.run_until(20.5F);
    while (chase.hits == 0) {
        chase.report(ann, anns_place, 0);
        chase.step();
    }
    CHECK(chase.claim({0, 0, 20}) == HoldVerdict::past_a_strike);
    CHECK(chase.z() > 20.4);
}

TEST_CASE("a blow waits for the views that cover it, up to 0.5 s") {
    const auto [view_age_s, lands] = GENERATE(std::pair(0.45, false), std::pair(0.2, true));
    Chase chase;
    chase.run_until(20.5F);
    while (!chase.agent().attack.pending) chase.step();
    chase.step(12);
    REQUIRE(chase.hits == 0);
    chase.report(ann, anns_place, 180, {}, view_age_s);
    chase.step(10);
    CHECK(chase.hits == (lands ? 1 : 0));
}

TEST_CASE("going silent is no shield") {
    Chase chase;
    chase.run_until(20.5F);
    while (!chase.agent().attack.pending) chase.step();
    chase.step(16);
    CHECK(chase.hits == 1);
}

TEST_CASE("a teleport wipes the path that could be claimed") {
    Chase chase;
    chase.run_until(10);
    chase.order({.kind = CommandKind::teleport_agent, .agent = chase.agent().id, .position = {5, 0, 5}});
    CHECK(chase.claim({0, 0, 9.5F}) == HoldVerdict::off_his_path);
}

}  // namespace
}  // namespace stockstill::test
