// Obstacles that the host places, and see-through doors.
#include "tests/support/scenes/printing.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

using enum AgentState;

std::string obstacle(double t, Vec3 low, Vec3 high, const std::string& more = "", const std::string& name = "box") {
    return action(t, "set_obstacle",
                  "name = '" + name + "'\nmin = " + toml_point(low) + "\nmax = " + toml_point(high) + "\n" + more);
}

std::string no_obstacle(double t) {
    return action(t, "remove_obstacle", "name = 'box'");
}

float gap_to_box(Vec3 feet, Vec3 low, Vec3 high) {
    return glm::length(flat(glm::clamp(feet, low, high) - feet));
}

std::string crossing_guard() {
    return route("A", {{0, 0, -6}, {0, 0, 6}}) + guard_at({0, 0, -6}, "A");
}

std::string unseeing_player(Vec3 feet) {
    return player("ann", key(0, feet, 0, "view_range_m = 0"));
}

TEST_CASE("he turns for the other doorway within 0.2 s of a barricade, and back when it goes") {
    const std::string world = ground() + wall_with_doorways(0, {0, 12}) + stalker_at({0, 0, -12});
    const std::string script = unseeing_player({0, 0, 12}) + obstacle(0.5, {-2, 0, -0.8F}, {2, 2, -0.2F});
    const Story barred(world, script, 8);
    CHECK(barred["stalker"].at(0.45).position().x == Approx(0).margin(0.01));
    CHECK(barred["stalker"].at(0.7).position().x > 0.3F);
    CHECK(barred["stalker"].nearest_to({12, 0, 0}) < 0.6F);
    CHECK_FALSE(barred.events(EventType::hit).empty());

    const Story freed(world, script + no_obstacle(1.1), 6);
    CHECK(freed["stalker"].at(1.3).position().x < freed["stalker"].at(1.1).position().x);
    CHECK(freed["stalker"].nearest_to({0, 0, 0}) < 0.6F);
}

TEST_CASE("he turns back for a doorway that is freed, whether or not he was planning at that moment") {
    const double freed_s = 1 + GENERATE(range(0, 12)) / 30.0;
    const Story story(ground() + wall_with_doorways(0, {0, 12}) + stalker_at({0, 0, -12}),
                      unseeing_player({0, 0, 12}) + obstacle(0.5, {-2, 0, -0.8F}, {2, 2, -0.2F}) + no_obstacle(freed_s),
                      2);
    CAPTURE(freed_s);
    CHECK(story["stalker"].at(freed_s + 0.25).position().x < story["stalker"].at(freed_s + 0.15).position().x);
}

TEST_CASE("a marker behind a barricade is skipped until the barricade goes") {
    const std::string world = ground() + wall_with_doorways(0, {0}) + crossing_guard();
    const Story story(world, obstacle(0, {-2, 0, 0.2F}, {2, 1, 0.6F}) + no_obstacle(20), 45);
    CHECK(story["guard"].events(EventType::marker_skipped).at(0).reason == Reason::marker_unreachable);
    CHECK(story["guard"].travel(0, 20) < 1);
    CHECK(std::ranges::count(story["guard"].visits(20), 2) >= 1);
}

TEST_CASE("a marker under a crate is reached beside it, and one under a lorry is skipped") {
    const Story crate(ground() + crossing_guard(), obstacle(0, {-0.4F, 0, 5.6F}, {0.4F, 1, 6.4F}), 20);
    CHECK(crate["guard"].visits(0, 2) == Visits{1, 2});
    const Story lorry(ground() + crossing_guard(), obstacle(0, {-5, 0, 4.5F}, {5, 3, 7.5F}), 20);
    CHECK(lorry["guard"].events(EventType::marker_skipped).at(0).number == 2);
}

TEST_CASE("he squeezes through a gap that is just wide enough") {
    const float half_m = GENERATE(0.38F, 0.42F);
    const Story story(
        ground(12) + crossing_guard(),
        obstacle(0, {-13, 0, -1}, {3 - half_m, 2, 1}) + obstacle(0, {3 + half_m, 0, -1}, {13, 2, 1}, "", "other"), 25,
        {"archetype.guard.radius_m=0.4"});
    CHECK((story["guard"].visits(0, 2) == Visits{1, 2}) == (half_m > 0.4F));
}

TEST_CASE("whoever an obstacle is set on walks out of it") {
    const Vec3 low{-1, 0, -1.5F};
    const Vec3 high{2, 2, 1.5F};
    const Story story(ground() + guard_at({0, 0, 0}) + guard_at({0.9F, 0, 0}, "", "second") + stalker_at({0, 0, 1}),
                      obstacle(1, low, high), 20);
    for (const char* name : {"guard", "second", "stalker"}) {
        Vec3 last = story[name].at(0).position();
        for (const auto& moment : story[name].moments) {
            REQUIRE(glm::distance(std::exchange(last, moment.position()), moment.position()) < 0.06F);
            if (moment.t > 4) REQUIRE(gap_to_box(moment.position(), low, high) > 0.3F);
        }
    }
    CHECK(story.closest_approach() > 0.6F);
}

TEST_CASE("a watched stalker stays in an obstacle until they look away") {
    const std::string more = GENERATE("see_through = true", "");
    const std::string lag = GENERATE("rtt_ms = 0", "rtt_ms = 300");
    const Vec3 low{-1, 0, -0.5F};
    const Vec3 high{1, 1.2F, 0.5F};
    const Story story(ground() + stalker_at({0, 0, 0}),
                      player("ann", key(0, {0, 0, 12}, 180) + flick(4, 0), lag) + obstacle(1, low, high, more), 8);
    CHECK(story["stalker"].travel(0, 4) == 0);
    CHECK_FALSE(story.events(EventType::hit).empty());
}

TEST_CASE("an obstacle hides him only once a lagging screen would show it, and never if it is see-through") {
    const std::string watcher = player("ann", key(0, {0, 0, 10}, 180), "rtt_ms = 300\nray_cast = false");
    const std::string world = ground() + stalker_at({0, 0, 0});
    const Story opaque(world, watcher + obstacle(2, {-3, 0, 6}, {3, 4, 6.5F}), 4);
    CHECK(opaque["stalker"].first(stalking, 1) == Approx(2.8).margin(0.1));
    const Story glass(world, watcher + obstacle(2, {-3, 0, 6}, {3, 4, 6.5F}, "see_through = true"), 4);
    CHECK(glass["stalker"].travel() == 0);
    const Story moved(world, watcher + obstacle(0, {7, 0, 6}, {13, 4, 6.5F}) + obstacle(2, {-3, 0, 6}, {3, 4, 6.5F}),
                      4);
    CHECK(moved["stalker"].first(stalking, 1) == Approx(2.8).margin(0.1));
}

TEST_CASE("he freezes on the tick on which his cover is taken away") {
    const Story story(ground() + stalker_at({0, 0, -20}),
                      player("ann", key(0, {0, 0, 10}, 180)) + obstacle(0, {-3, 0, 6}, {3, 4, 6.5F}) + no_obstacle(2),
                      4);
    CHECK(story["stalker"].travel(1, 2) > 4);
    CHECK(story["stalker"].first(frozen, 1) == Approx(2).margin(0.02));
}

TEST_CASE("a turned obstacle blocks a guard's sight where it stands, unless it is see-through") {
    const auto is_seen = [](const std::string& more) {
        const Story story(ground() + guard_at({0, 0, 0}),
                          unseeing_player({0, 0, 8}) + obstacle(0, {1.8F, 0, 1}, {2.2F, 3, 7}, more), 4);
        return story["guard"].states().contains(chasing);
    };
    CHECK(is_seen(""));
    CHECK_FALSE(is_seen("yaw_deg = 90"));
    CHECK(is_seen("yaw_deg = 90\nsee_through = true"));
}

TEST_CASE("an obstacle set during the wind-up stops the blow") {
    const std::string world = ground(12) + guard_at({0, 0, 0});
    const std::string victim = unseeing_player({0, 0, 1.3F});
    const double hit_s = Story(world, victim, 4).events(EventType::blow).at(0).t;
    const Story story(world, victim + obstacle(hit_s - 0.04, {-13, 0, 0.9F}, {13, 3, 1}, "see_through = true"), 10);
    CHECK(story.events(EventType::hit).empty());
    CHECK_FALSE(story.events(EventType::miss).empty());
}

TEST_CASE("a player on a crate is struck from beside it") {
    const std::string hunter = GENERATE(guard_at({0, 0, -5}), stalker_at({0, 0, -5}));
    const Story story(ground() + hunter,
                      unseeing_player({0, 0.8F, 0}) + obstacle(0, {-0.5F, 0, -0.5F}, {0.5F, 0.8F, 0.5F}), 8);
    CHECK_FALSE(story.events(EventType::hit).empty());
}

TEST_CASE("he gets round an obstacle that moves on every tick, and never walks into it") {
    std::string script;
    const auto low_at = [](double t) { return Vec3{-2 + 3 * std::sin(t * 0.3), 0, -0.5F}; };
    const Vec3 size{4, 2, 1};
    for (int tick = 0; tick < 1200; ++tick)
        script += obstacle(tick / 30.0, low_at(tick / 30.0), low_at(tick / 30.0) + size);
    const Story story(ground() + crossing_guard(), script, 40);
    CHECK(story["guard"].visits().size() >= 4);
    CHECK(story.events(EventType::marker_skipped).empty());
    for (const auto& moment : story["guard"].moments)
        REQUIRE(gap_to_box(moment.position(), low_at(moment.t), low_at(moment.t) + size) > 0.2F);
}

TEST_CASE("the stalker stoops under a hanging obstacle") {
    const Story story(ground(12) + stalker_at({0, 0, -8}),
                      unseeing_player({0, 0, 8}) + obstacle(0, {-13, 2.1F, -1}, {13, 3, 1}), 5);
    const auto& moments = story["stalker"].moments;
    const auto under = std::ranges::find_if(moments, [](const auto& moment) { return moment.position().z > -1; });
    REQUIRE(under != moments.end());
    CHECK(under->posture.lean == 1);
}

TEST_CASE("a see-through door hides nothing and stops him, until the host breaks it") {
    const std::string world = ground() + wall_with_doorways(0, {0}) + door_at("pane", 0, 0, "locked") +
                              "see_through = true\n" + stalker_at({0, 0, -3});
    const Story story(
        world,
        player("ann", key(0, {0, 0, 6}, 180) + flick(2, 0)) + action(5, "set_door", "door = 'pane'\nstate = 'open'"),
        8);
    CHECK(story["stalker"].states(0.3, 2) == std::set{frozen});
    CHECK(story.events(EventType::hit).at(0).t > 5);
}

}  // namespace
}  // namespace stockstill::test
