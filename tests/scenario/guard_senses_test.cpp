// What a guard sees and hears. He stands at the origin, facing +Z.
#include "tests/support/scenes/printing.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

using enum AgentState;

double noticed_s(const std::string& keys, const std::string& cover = "") {
    return Story(ground(30) + cover + guard_at({0, 0, 0}), player("ann", keys), 3)["guard"].first(chasing);
}

bool is_noticed(Vec3 where, const std::string& cover = "", const std::string& more = "") {
    return std::isfinite(noticed_s(key(0, where, 0, more), cover));
}

TEST_CASE("he sees 20 m, 60 degrees to either side, and 1.5 m all round") {
    CHECK(is_noticed({0, 0, 19.9F}));
    CHECK_FALSE(is_noticed({0, 0, 20.1F}));
    CHECK(is_noticed(facing(-59) * 8.0F));
    CHECK_FALSE(is_noticed(facing(61) * 8.0F));
    CHECK(is_noticed({0, 0, -1.4F}));
    CHECK_FALSE(is_noticed({0, 0, -1.6F}));
}

TEST_CASE("he needs a clear line to the head or the chest") {
    CHECK_FALSE(is_noticed({0, 0, 8}, wall_at(4, -3, 3)));
    CHECK_FALSE(is_noticed({0, 0, 1.3F}, wall_at(0.7F, -3, 3)));
    CHECK(is_noticed({0, 0, 8}, wall_at(4, -3, 3, "see_through = true")));
    CHECK(is_noticed({0, 0, 8}, block({-3, 0, 7}, {3, 1.45F, 7.2F})));
    CHECK(is_noticed({0, 0, 8}, block({-3, 1.45F, 7}, {3, 4, 7.2F})));
}

TEST_CASE("crouching halves his sight and hides behind low cover, and darkness shortens it") {
    CHECK(is_noticed({0, 0, 9.8F}, "", "crouching = true"));
    CHECK_FALSE(is_noticed({0, 0, 10.2F}, "", "crouching = true"));
    CHECK_FALSE(is_noticed({0, 0, 8}, block({-3, 0, 7}, {3, 1.45F, 7.2F}), "crouching = true"));
    CHECK_FALSE(is_noticed({0, 0, 8}, "", "visibility = 0.3"));
}

TEST_CASE("awareness takes 0.3 s nearby and 1.5 s at the edge") {
    CHECK(noticed_s(key(0, {0, 0, 4}, 0)) == Approx(0.36).margin(0.07));
    CHECK(noticed_s(key(0, {0, 0, 12.5F}, 0)) == Approx(0.96).margin(0.07));
    CHECK(noticed_s(key(0, {0, 0, 19.95F}, 0)) == Approx(1.56).margin(0.07));
}

TEST_CASE("awareness drains when he sees nothing") {
    const Story story(ground() + guard_at({0, 0, 0}),
                      player("ann", key(0, {0, 0, 18}, 0)) + action(0.9, "leave", "player = 'ann'"), 4);
    CHECK(story["guard"].at(0.9).motion.awareness > 0.5);
    CHECK(story["guard"].at(4).motion.awareness == 0);
    CHECK(story["guard"].states() == States{waiting});
}

TEST_CASE("he keeps a target out to 25 m") {
    const auto state_with_her_at = [](float metres) {
        const std::string keys = key(0, {0, 0, 18}, 0) + key(2, {0, 0, 18}) + key(3, {0, 0, metres});
        const Story story(ground(30) + guard_at({0, 0, 0}), player("ann", keys), 5,
                          {"archetype.guard.run_speed_mps=0.1"});
        return story["guard"].at(5).status.state;
    };
    CHECK(state_with_her_at(24.5F) == chasing);
    CHECK(state_with_her_at(26) == searching);
}

TEST_CASE("a noise carries 28 m in the clear and 14 m through a wall, in proportion to its loudness") {
    const auto hears = [](float z, float loudness) {
        const std::string noise = "position = " + toml_point({0, 0, z}) + "\nloudness = " + std::to_string(loudness);
        return Story(ground(30) + wall_at(3, -4, 4) + guard_at({0, 0, 0}), action(0.5, "noise", noise), 1)["guard"]
            .states()
            .contains(investigating);
    };
    CHECK((hears(-27.9F, 1) && !hears(-28.1F, 1)));
    CHECK((hears(13.9F, 1) && !hears(14.1F, 1)));
    CHECK((hears(-13.9F, 0.5F) && !hears(-14.1F, 0.5F)));
    CHECK((hears(27.9F, 2) && !hears(28.1F, 2)));
}

TEST_CASE("he goes to a noise, looks about for 10 s from when he gets there, and goes back to his post") {
    const Story story(ground() + guard_at({0, 0, 0}, "", "guard", 40), action(1, "noise", "position = [0, 0, -12]"),
                      30);
    const auto& guard = story["guard"];
    CHECK(guard.first(returning) == Approx(1 + 10.5 / 1.5 + 10).margin(0.15));
    std::set<long> headings;
    for (const auto& moment : guard.between(9, 17)) headings.insert(std::lround(moment.motion.yaw_deg / 90));
    CHECK(headings.size() >= 4);
    CHECK(glm::length(guard.at(30).position()) < 0.05);
    CHECK(guard.at(30).motion.yaw_deg == Approx(40));
}

TEST_CASE("damage from a player is aggro, and damage from nobody is not") {
    const auto states_after = [](const std::string& from) {
        const std::string script =
            player("ann", key(0, {0, 0, -15}, 0)) + action(1, "damage_agent", "agent = 'guard'\namount = 10\n" + from);
        return Story(ground() + guard_at({0, 0, 0}), script, 2)["guard"].states(1);
    };
    CHECK(states_after("player = 'ann'") == States{chasing});
    CHECK(states_after("") == States{waiting});
}

}  // namespace
}  // namespace stockstill::test
