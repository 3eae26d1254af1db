// Agents in each other's way.
#include "tests/support/scenes/printing.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

std::string corridor(float width_m) {
    return ground() + wall_at(-width_m / 2 - 0.1F, -6, 6) + wall_at(width_m / 2 + 0.1F, -6, 6);
}

/// As many from each side, all through the doorways of the wall at z = 0.
std::string two_way_crowd(int count) {
    std::string text;
    for (int index = 0; index < count; ++index) {
        const std::string name = "g" + std::to_string(index);
        const int pair = index / 2;
        const Vec3 home{2.0F * static_cast<float>(pair) - static_cast<float>(count) / 2, 0, index % 2 == 0 ? 5 : -5};
        text += route(name, {home * Vec3{1, 0, -1.8F}, home * Vec3{1, 0, 1.8F}}) + guard_at(home, name, name);
    }
    return text;
}

TEST_CASE("two who meet head-on pass, even where only one fits") {
    const float width_m = GENERATE(1.2F, 1.7F, 2.4F, 20.0F);
    const std::uint64_t seed = GENERATE(1, 2, 3);
    const std::string lanes =
        block({-6, 0, -25}, {6, 4, -width_m / 2 - 0.1F}) + block({-6, 0, width_m / 2 + 0.1F}, {6, 4, 25});
    const Story story(corridor(width_m) + lanes + route("A", {{12, 0, 0}, {-12, 0, 0}}) +
                          route("B", {{-12, 0, 0}, {12, 0, 0}}) + guard_at({-8, 0, 0}, "A", "a") +
                          guard_at({8, 0, 0}, "B", "b"),
                      "", 100, {}, seed);
    INFO("width " << width_m << ", seed " << seed);
    CHECK(story["a"].visits().size() >= 3);
    CHECK(story["b"].visits().size() >= 3);
    CHECK(story.closest_approach() > 0.7);
}

TEST_CASE("a crowd gets through one doorway, both ways") {
    const auto [count, hz] = GENERATE(std::pair(8, 30), std::pair(8, 20), std::pair(8, 128), std::pair(20, 30));
    const std::uint64_t seed = GENERATE(1, 2, 3, 4);
    const Story story(ground() + wall_with_doorways(0, {0}) + door_at("d", 0, 0, "closed") + two_way_crowd(count), "",
                      12.5 * count, {"tick_hz=" + std::to_string(hz)}, seed);
    INFO(count << " at " << hz << " Hz, seed " << seed);
    for (int index = 0; index < count; ++index) CHECK(story["g" + std::to_string(index)].visits().size() >= 3);
    CHECK(story.closest_approach() > 0.7);
}

TEST_CASE("a guard does not walk into someone who is put down just ahead of him") {
    const double t = 5 + GENERATE(range(0, 7)) / 30.0;
    const std::string world =
        ground() + route("A", {{20, 0, 0}}) + guard_at({-10, 0, 0}, "A") + guard_at({0, 0, 20}, "", "other");
    const Vec3 ahead = Story(world, "", 6)["guard"].at(t).position() + Vec3{0.9F, 0, 0};
    const Story story(world, action(t, "teleport_agent", "agent = 'other'\nposition = " + toml_point(ahead)), 8);
    CHECK(story["other"].nearest_to(ahead) < 0.05);
    CHECK(story.closest_approach() > 0.7);
}

TEST_CASE("many who share one marker all come to rest") {
    std::string world = ground() + route("A", {{0, 0, 0}});
    for (int index = 0; index < 9; ++index)
        world += guard_at({2.0F * static_cast<float>(index) - 8, 0, -10}, "A", "g" + std::to_string(index));
    const Story story(world, "", 60);
    for (int index = 0; index < 9; ++index) {
        CHECK(story["g" + std::to_string(index)].visits() == Visits{1});
        CHECK(story["g" + std::to_string(index)].travel(45) == 0);
    }
}

TEST_CASE("a sentry in a doorway steps aside, and goes back to his post") {
    const Story story(ground() + wall_with_doorways(0, {0}) + guard_at({0, 0, 0}, "", "sentry") +
                          route("A", {{0, 0, 9}}) + guard_at({0, 0, -6}, "A"),
                      "", 30);
    CHECK(story["guard"].visits() == Visits{1});
    CHECK(glm::length(story["sentry"].at(30).position()) < 0.35);
    CHECK(story.closest_approach() > 0.7);
}

TEST_CASE("a frozen stalker in a doorway is never pushed: the guard takes another, or skips his marker") {
    const bool has_another = GENERATE(true, false);
    const std::string wall = has_another ? wall_with_doorways(0, {0, 7}) : wall_with_doorways(0, {0});
    const Story story(
        ground() + wall + stalker_at({0, 0, 0}) + route("A", {{0, 0, -8}, {0, 0, 4}}) + guard_at({0, 0, -8}, "A"),
        player("ann", key(0, {0, 0, 24}, 180, "visibility = 0")), 35);
    CHECK(story["stalker"].travel() == 0);
    CHECK(story.closest_approach() > 0.7);
    CHECK(std::ranges::count(story["guard"].visits(), 2) == (has_another ? 1 : 0));
    CHECK(story["guard"].events(EventType::marker_skipped).empty() == has_another);
}

TEST_CASE("a hunting stalker gets past a sentry in his doorway") {
    const Story story(
        ground() + wall_with_doorways(0, {0}) + guard_at({0, 0, 0}, "", "sentry", 180) + stalker_at({0, 0, -6}),
        player("ann", key(0, {0, 0, 12}, 0)), 7);
    CHECK_FALSE(story["stalker"].events(EventType::hit).empty());
    CHECK(story.closest_approach() > 0.7);
}

TEST_CASE("a pack surrounds a player without walking through each other") {
    std::string world = ground();
    for (int index = 0; index < 6; ++index)
        world += guard_at({1.2F * static_cast<float>(index) - 3, 0, 0}, "", "g" + std::to_string(index));
    const Story story(world, player("ann", key(0, {0, 0, 12}, 0)), 12, {"players.health=100000"});
    for (int index = 0; index < 6; ++index)
        CHECK_FALSE(story["g" + std::to_string(index)].events(EventType::hit).empty());
    CHECK(story.closest_approach() > 0.7);
}

}  // namespace
}  // namespace stockstill::test
