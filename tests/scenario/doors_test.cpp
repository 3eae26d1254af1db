// Doors. The wall is at z = 0.
#include "tests/support/scenes/printing.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

using enum AgentState;

std::string one_door(const std::string& state) {
    return ground() + wall_with_doorways(0, {0}) + door_at("d", 0, 0, state);
}

std::string there_and_back() {
    return route("A", {{0, 0, -6}, {0, 0, 6}}) + guard_at({0, 0, -6}, "A");
}

TEST_CASE("he takes 0.5 s to open a closed door on his way") {
    const Story story(one_door("closed") + there_and_back(), "", 16);
    const auto openings = story.events(EventType::door);
    REQUIRE(openings.size() == 1);
    CHECK(story["guard"].travel(openings[0].t - 0.5, openings[0].t) == 0);
    CHECK(story["guard"].travel(openings[0].t - 0.7, openings[0].t) > 0);
    CHECK(story["guard"].at(openings[0].t).position().z == Approx(-0.5).margin(0.2));
    CHECK(story["guard"].visits(0, 2) == Visits{1, 2});
}

TEST_CASE("he leaves shut a door that he only walks past") {
    const std::string beside = route("A", {{-8, 0, -0.5F}, {8, 0, -0.5F}}) + guard_at({-8, 0, -0.5F}, "A");
    const Story story(ground() + wall_with_doorways(0, {0}) +
                          "[[door]]\nname = 'd'\nmin = [-0.6, 0, -0.3]\nmax = [0.6, 2.1, 0.3]\n" + beside,
                      "", 20);
    CHECK(story["guard"].visits(0, 2) == Visits{1, 2});
    CHECK(story.events(EventType::door).empty());
}

TEST_CASE("he plans round a door that is locked, even as he walks to it") {
    const double locked_s = GENERATE(0.0, 6.0);
    const std::string world =
        ground() + wall_with_doorways(0, {0, 8}) + door_at("d", 0, 0, "closed") + there_and_back();
    const Story story(world, action(locked_s, "set_door", "door = 'd'\nstate = 'locked'"), 24);
    CHECK(story["guard"].visits(0, 2) == Visits{1, 2});
    CHECK(story["guard"].nearest_to({8, 0, 0}) < 0.5);
}

TEST_CASE("a marker behind a locked door is skipped until it is unlocked, and none is reached twice running") {
    const std::string world =
        one_door("locked") + route("A", {{-8, 0, -6}, {0, 0, -6}, {0, 0, 6}}) + guard_at({-8, 0, -6}, "A");
    const Story story(world, action(30, "set_door", "door = 'd'\nstate = 'closed'"), 70);
    CHECK(story["guard"].visits(0, 4) == Visits{1, 2, 1, 2});
    CHECK(story["guard"].events(EventType::marker_skipped).at(0).number == 3);
    CHECK(std::ranges::count(story["guard"].visits(30), 3) >= 1);
}

TEST_CASE("locked while he stands in it, a door keeps him on his own side") {
    const auto passing = Story(one_door("open") + there_and_back(), "", 14)["guard"].moments;
    const double in_it_s =
        std::ranges::find_if(passing, [](const auto& moment) { return moment.position().z > -0.2F; })->t;
    const Story story(one_door("open") + there_and_back(), action(in_it_s, "set_door", "door = 'd'\nstate = 'locked'"),
                      30);
    for (const auto& moment : story["guard"].moments) REQUIRE(moment.position().z < 0);
    CHECK_FALSE(story["guard"].events(EventType::marker_skipped).empty());
}

TEST_CASE("of a double door, only the leaf that is locked bars the way") {
    const std::string world = ground() + wall_with_doorways(0, {0}, 2.4F) + door_at("left", -0.6F, 0, "locked") +
                              door_at("right", 0.6F, 0, "closed") + route("A", {{-1, 0, -6}, {-1, 0, 6}}) +
                              guard_at({-1, 0, -6}, "A");
    const Story story(world, "", 18);
    CHECK(story["guard"].visits(0, 2) == Visits{1, 2});
    CHECK(story["guard"].nearest_to({-0.6F, 0, 0}) > 0.9);
}

TEST_CASE("a door that is not open blocks a guard's sight and muffles sound") {
    const std::string state = GENERATE("open", "closed", "locked");
    const std::string world = one_door(state) + guard_at({0, 0, -5});
    CHECK(Story(world, player("ann", key(0, {0, 0, 5}, 0)), 1.5)["guard"].states().contains(chasing) ==
          (state == "open"));
    CHECK(Story(world, action(0.1, "noise", "position = [0, 1, 15]"), 0.2)["guard"].states().contains(investigating) ==
          (state == "open"));
}

TEST_CASE("a door shows the stalker the moment that he starts to open it, and the look stops him") {
    const Story story(one_door("closed") + stalker_at({0, 0, -6}), player("ann", key(0, {0, 0, 10}, 180) + flick(5, 0)),
                      8);
    const auto& stalker = story["stalker"];
    CHECK(stalker.states(1.3, 5) == States{frozen});
    CHECK(stalker.at(5).position().z == Approx(-0.5).margin(0.2));
    CHECK(story.events(EventType::door).at(0).t == Approx(5.6).margin(0.06));
    CHECK(story.events(EventType::hit).size() == 1);
}

}  // namespace
}  // namespace stockstill::test
