// Routes, pauses and posts.
#include "tests/support/scenes/printing.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

using enum AgentState;

std::string triangle_beat() {
    return ground() + route("A", {{0, 0, 0}, {8, 0, 0}, {8, 0, 8}}) + guard_at({-4, 0, 0}, "A");
}

TEST_CASE("a guard goes back and forth, stops 1.5 m short and pauses 1 to 3 s, at any tick rate") {
    const int hz = GENERATE(20, 30, 47, 128);
    const Story story(triangle_beat(), "", 60, {"tick_hz=" + std::to_string(hz)});
    const auto& guard = story["guard"];
    CHECK(guard.first(patrolling) >= 1);
    CHECK(guard.first(patrolling) <= 3.06);
    REQUIRE(guard.visits(0, 7) == Visits{1, 2, 3, 2, 1, 2, 3});
    CHECK(guard.at(guard.events(EventType::marker_reached)[0].t).position().x == Approx(-1.5).margin(0.02));
    std::set<long> pauses;
    for (const Happening& arrival : guard.events(EventType::marker_reached)) {
        if (arrival.t > 56) continue;
        const double pause_s = guard.first(patrolling, arrival.t) - arrival.t;
        CHECK(pause_s == Approx(2).margin(1.06));
        pauses.insert(std::lround(pause_s * 5));
    }
    CHECK(pauses.size() > 2);
    CHECK(guard.travel(guard.first(patrolling), guard.first(patrolling) + 1.001) == Approx(1.5).margin(0.04));
}

TEST_CASE("markers go by number, with gaps and a zero, however they are written") {
    const std::string markers =
        "[[marker]]\ntags = ['20', ' a ']\nposition = [8, 0, 8]\n"
        "[[marker]]\ntags = ['A', '0']\nposition = [0, 0, 0]\n"
        "[[marker]]\nroute = 'a'\norder = 7\nposition = [8, 0, 0]\n";
    CHECK(Story(ground() + markers + guard_at({-4, 0, 0}, "A"), "", 40)["guard"].visits(0, 4) == Visits{0, 7, 20, 7});
}

TEST_CASE("a loop goes round") {
    CHECK(Story(triangle_beat() + "[route.A]\nmode = 'loop'\n", "", 50)["guard"].visits(0, 5) == Visits{1, 2, 3, 1, 2});
}

TEST_CASE("a marker sets its own wait and facing") {
    const Story story(ground() + route("A", {{0, 0, 0}}) + "wait_s = 7\nyaw_deg = -120\n" +
                          "[[marker]]\nroute = 'A'\norder = 2\nposition = [9, 0, 0]\n" + guard_at({-4, 0, 0}, "A"),
                      "", 15);
    const auto& guard = story["guard"];
    const double arrived_s = guard.events(EventType::marker_reached).at(0).t;
    CHECK(guard.first(patrolling, arrived_s) - arrived_s == Approx(7).margin(0.04));
    CHECK(guard.at(arrived_s + 2).motion.yaw_deg == Approx(-120));
}

TEST_CASE("with one marker he walks there and stands, and with none he holds his post") {
    const Story story(
        ground() + route("A", {{6, 0, 6}}) + guard_at({6, 0, 0}, "A") + guard_at({-6, 0, 0}, "", "sentry"), "", 25);
    CHECK(story["guard"].visits() == Visits{1});
    CHECK(story["guard"].travel(8) == 0);
    CHECK(story["sentry"].travel() == 0);
    CHECK(story["sentry"].states() == States{waiting});
}

TEST_CASE("each guard has his own stream, which other guards do not disturb") {
    const Story alone(triangle_beat(), "", 30);
    const Story in_company(guard_at({-20, 0, -20}, "A", "earlier") + triangle_beat(), "", 4);
    CHECK(alone["guard"].first(patrolling) == in_company["guard"].first(patrolling));
    CHECK(in_company["earlier"].first(patrolling) != in_company["guard"].first(patrolling));
}

TEST_CASE("a new route starts from its first marker, and None makes a post of where he stands") {
    const Story story(triangle_beat() + route("B", {{-8, 0, 8}, {-8, 0, 16}}),
                      action(12, "set_route", "agent = 'guard'\nroute = ' b'") +
                          action(40, "set_route", "agent = 'guard'\nroute = 'None'"),
                      50);
    const auto later = story["guard"].events(EventType::marker_reached, 12.1);
    REQUIRE(later.size() >= 2);
    CHECK((later[0].route == "B" && later[0].number == 1 && later[1].number == 2));
    CHECK(story["guard"].travel(40) == 0);
}

TEST_CASE("arrival is by path, so never through a wall or a shut door") {
    const std::string beyond = route("A", {{0, 0, 0.6F}}) + guard_at({0, 0, -0.7F}, "A");
    const std::string barrier = GENERATE(wall_at(0, -5, 5), wall_with_doorways(0, {0}) + door_at("d", 0, 0, "closed"));
    const Story story(ground() + barrier + beyond, "", 15);
    const double arrived_s = story["guard"].events(EventType::marker_reached).at(0).t;
    const auto openings = story.events(EventType::door);
    CHECK((story["guard"].at(arrived_s).position().z > 0 || (!openings.empty() && openings[0].t < arrived_s)));
}

TEST_CASE("he climbs a 45 degree flight of 0.4 m steps to the floor above, and keeps to its surface") {
    std::string stairs = ground() + block({-4, 2.6F, -4}, {4, 2.8F, 4});
    for (int step = 0; step < 7; ++step) {
        const auto drop_m = 0.4F * static_cast<float>(step);
        stairs += block({4 + drop_m, 0, -1}, {4.4F + drop_m, 2.8F - drop_m, 1});
    }
    const Story story(stairs + route("A", {{0, 0, 0}, {0, 2.8F, 0}}) + guard_at({-2, 0, 0}, "A"), "", 45);
    const auto arrivals = story["guard"].events(EventType::marker_reached);
    REQUIRE(arrivals.size() >= 3);
    CHECK(story["guard"].at(arrivals[1].t).position().y == Approx(2.8).margin(0.05));
    CHECK(story["guard"].at(arrivals[2].t).position().y == Approx(0).margin(0.05));
    CHECK(story.counters.times_stuck == 0);
}

TEST_CASE("a level 10 km from the origin is walked like any other") {
    const Vec3 far{10'000, 0, -10'000};
    const Story story(block(far - Vec3{12, 1, 12}, far + Vec3{12, 0, 12}) +
                          block(far - Vec3{1, 0, 5}, far + Vec3{1, 3, 5}) +
                          route("A", {far + Vec3{6, 0, 0}, far - Vec3{6, 0, 0}}) + guard_at(far + Vec3{6, 0, 3}, "A"),
                      "", 45);
    CHECK(story["guard"].visits(0, 3) == Visits{1, 2, 1});
}

TEST_CASE("the same seed gives the same state on every tick, and another seed does not") {
    const std::string world = triangle_beat() + stalker_at({-15, 0, 15});
    const std::string script =
        player("ann", key(1, {3, 0, 9}, 0) + key(9, {18, 0, -18}, 700), "rtt_ms = 150\njitter_ms = 30\nloss = 0.1");
    CHECK(Story(world, script, 12, {}, 5).hashes == Story(world, script, 12, {}, 5).hashes);
    CHECK(Story(world, script, 12, {}, 5).hashes != Story(world, script, 12, {}, 6).hashes);
}

}  // namespace
}  // namespace stockstill::test
