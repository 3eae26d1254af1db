// The limits on what a player's own connection may claim, and the mistakes that a script may hold.
#include "tests/support/scenes/printing.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

std::string nobody_about() {
    return ground() + stalker_at({-24, 0, -24}) + block({-25, 0, -22}, {-22, 4, -21.8F}) +
           block({-22, 0, -25}, {-21.8F, 4, -21.8F});
}

std::uint64_t corrections(const Story& story, Correction kind) {
    return story.counters.corrections[static_cast<std::size_t>(kind)];
}

TEST_CASE("the body follows its claim at 15 m/s at most, and each correction is counted") {
    const Story story(nobody_about(), player("ann", key(0, {0, 0, -15}, 0) + key(1, {0, 0, -15}) + key(1, {0, 0, 15})),
                      4);
    CHECK(story.player_at(1, 2).feet.z == Approx(0).margin(0.51));
    CHECK(story.player_at(1, 3.1).feet.z == 15);
    CHECK(corrections(story, Correction::speed) > 0);
    const sim::Player& midway = story.player_at(1, 1.5);
    CHECK(midway.glances.back().view.position.z - midway.feet.z == Approx(6).margin(0.01));
    CHECK(corrections(story, Correction::camera) > 0);
}

TEST_CASE("an honest sprint on a bad link is not corrected, and falling is free") {
    const std::string keys = key(0, {0, 60, -20}, 0) + key(1, {0, 0, -20}) + key(5, {0, 0, 20});
    const Story story(nobody_about(), player("ann", keys, "rtt_ms = 200\njitter_ms = 30\nloss = 0.1"), 6);
    CHECK(story.player_at(1, 1.3).feet.y == 0);
    CHECK(story.counters.corrections == decltype(story.counters.corrections){});
}

TEST_CASE("the view is clamped to 120 degrees and 32:9") {
    const Story story(nobody_about(), player("ann", key(0, {0, 0, 0}, 0), "fov_deg = 170\naspect = 9"), 1);
    CHECK(story.player_at(1, 1).glances.back().view.vertical_fov_deg == 120);
    CHECK(story.player_at(1, 1).glances.back().view.aspect == Approx(32.0 / 9));
    CHECK(corrections(story, Correction::lens) > 0);
}

TEST_CASE("a dead player may respawn, anywhere, after 3 s") {
    const std::string keys = key(0, {0, 0, -15}, 0) + key(4.5, {0, 0, -15}) + key(4.5, {0, 0, 20});
    const Story story(nobody_about(),
                      player("ann", keys) + action(1, "kill_player", "player = 'ann'") +
                          action(3.8, "respawn", "player = 'ann'") + action(4.1, "respawn", "player = 'ann'"),
                      5);
    CHECK(story.player_at(1, 4).is_dead);
    CHECK(story.player_at(1, 4.3).health == 100);
    CHECK(story.player_at(1, 4.6).feet.z == 20);
}

TEST_CASE("a player who times out comes back as they were") {
    const std::string script = player("ann", key(0, {0, 0, 0}, 0)) + action(1, "kill_player", "player = 'ann'") +
                               action(2, "blackout", "player = 'ann'\nseconds = 7");
    const Story story(nobody_about(), script, 11);
    CHECK_FALSE(story.player_at(1, 8).is_present);
    CHECK((story.player_at(1, 11).is_present && story.player_at(1, 11).is_dead));
}

TEST_CASE("a mistake in a script is named, with its line") {
    const auto [script, words] = GENERATE(table<std::string, std::string>(
        {{"[[player]]\nname = 'ann'\nfov = 60\nkeys = [{ t = 0, position = [0, 0, 0] }]", "script.toml:3"},
         {"[[player]]\nname = 'ann'\nkeys = []", "at least one key"},
         {"[[player]]\nname = 'ann'\nkeys = [{ t = 0 }]", "position"},
         {player("ann", key(2, {0, 0, 0}) + key(1, {0, 0, 0})), "order of time"},
         {player("ann", key(0, {0, 0, 0})) + player("ann", key(0, {0, 0, 0})), "another player"},
         {player("ann", key(0, {0, 0, 0}), "loss = 5"), "loss"},
         {action(1, "dance", ""), "dance"},
         {action(1, "leave", "player = 'bob'"), "no player named \"bob\""},
         {action(1, "set_route", "agent = 'stalker'\nroute = 'Z'"), "no route named \"Z\""},
         {action(1, "set_door", "door = 'x'\nstate = 'open'"), "no door named \"x\""},
         {action(1, "damage_agent", "agent = 'butler'\namount = 1"), "no agent named \"butler\""}}));
    CHECK_THROWS_WITH(Story(nobody_about(), script, 0), says(words));
}

}  // namespace
}  // namespace stockstill::test
