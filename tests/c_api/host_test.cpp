// A game with a server of its own: fed players, its own health rules, and rounds.
#include "tests/c_api/rig.hpp"
#include "tests/support/catch.hpp"

using namespace stockstill;
using namespace stockstill::test;

TEST_CASE("one host feeds 256 players, and no more") {
    Rig rig(yard + tame_stalkers + spawner("tall", "stalker", {0, 0, 12}));
    Game& host = rig.host();
    host.hosted_age_s = 0.08F;
    for (stockstill_player_id player = 1; player <= STOCKSTILL_MAX_HOSTED_PLAYERS; ++player) {
        host.hosted[player] = pose_at({0.1F * static_cast<float>(player) - 13, 0, 0}, 180);
    }
    rig.run(1);
    CHECK(host.heard(STOCKSTILL_EVENT_TYPE_PLAYER_JOINED).size() == 256);
    CHECK(host.agent("tall").state == STOCKSTILL_STATE_IDLE);

    host.hosted[256] = pose_at({12.6, 0, 0}, -45);
    rig.run(1);
    CHECK(host.agent("tall").look_at == 256);
    const double sampled_s = rig.match().world().find(PlayerId{256})->glances.back().time_s;
    CHECK(rig.match().world().time_s() - sampled_s == Approx(0.08 + 0.04).margin(0.05));

    const stockstill_pose pose = pose_at({}, 0);
    CHECK(stockstill_feed_player(host.client(), 257, &pose, 0) == STOCKSTILL_TOO_MANY);
    host.hosted.erase(256);
    CHECK(rig.outcome(host, {.kind = STOCKSTILL_COMMAND_KIND_REMOVE_PLAYER, .player = 256}) == "accepted");
    CHECK(stockstill_feed_player(host.client(), 257, &pose, 0) == STOCKSTILL_OK);
    CHECK(rig.until([&] { return host.agent("tall").state == STOCKSTILL_STATE_IDLE; }, 2));

    Game& ann = rig.join({.pose = pose});
    CHECK(stockstill_feed_player(ann.client(), 1, &pose, 0) == STOCKSTILL_BAD_CALL);
}

TEST_CASE("a fed player who also connects owns the view, and the host the body") {
    Rig rig(yard + tame_stalkers + spawner("tall", "stalker", {0, 0, 10}));
    Game& host = rig.host();
    host.hosted[7] = pose_at({0, 0, 0}, 180);
    Game& ann = rig.join({.player = 7, .pose = pose_at({2, 0, 0}, 0)});
    rig.run(1);
    CHECK(rig.match().world().find(PlayerId{7})->feet.x == Approx(0).margin(0.02));
    CHECK(host.agent("tall").state == STOCKSTILL_STATE_FROZEN);
    CHECK(ann.agent("tall").is_held);

    SECTION("when the player falls silent, the host's view takes over") {
        ann.is_loading = true;
        CHECK(rig.until([&] { return host.agent("tall").state == STOCKSTILL_STATE_IDLE; }, 2));
    }
    SECTION("when the host drops, the body is the player's own again") {
        host.is_loading = true;
        rig.run(8);
        CHECK(rig.match().world().find(PlayerId{7})->feet.x == Approx(2).margin(0.02));
        CHECK(ann.heard(STOCKSTILL_EVENT_TYPE_PLAYER_LEFT).empty());
    }
}

TEST_CASE("when a host drops, its players' last views stand until they time out") {
    Rig rig(yard + tame_stalkers + spawner("tall", "stalker", {0, 0, 10}));
    Game& host = rig.host();
    host.hosted[7] = pose_at({0, 0, 0}, 0);
    rig.run(1);
    REQUIRE(stockstill_disconnect(host.client()) == STOCKSTILL_OK);
    rig.run(4.5);
    CHECK(rig.truth("tall").state() == AgentState::frozen);
    rig.run(1);
    CHECK(rig.truth("tall").state() == AgentState::idle);
}

TEST_CASE("a host that owns health is only told of hits, and says who is a target and a watcher") {
    Rig rig(yard + "[players]\nhealth_owner = 'host'\n" + spawner("tall", "stalker", {0, 0, -5}));
    Game& host = rig.host();
    Game& ann = rig.join({.player = 7, .pose = pose_at({0, 0, 0}, 0)});
    const auto set_flags = [&](std::uint32_t is_targetable, std::uint32_t can_watch) {
        CHECK(rig.outcome(host, {.kind = STOCKSTILL_COMMAND_KIND_SET_PLAYER_FLAGS,
                                 .player = 7,
                                 .is_targetable = is_targetable,
                                 .can_watch = can_watch}) == "accepted");
        rig.run(1);
        host.events.clear();
    };
    REQUIRE(rig.until([&] { return host.heard(STOCKSTILL_EVENT_TYPE_HIT).size() == 3; }));
    CHECK(ann.status().health == 100);

    set_flags(0, 1);
    rig.run(4);
    CHECK(host.heard(STOCKSTILL_EVENT_TYPE_HIT).empty());

    ann.stand(pose_at({0, 0, 0}, 180));
    set_flags(1, 1);
    CHECK(host.agent("tall").state == STOCKSTILL_STATE_FROZEN);
    set_flags(1, 0);
    CHECK_FALSE(ann.status().can_watch);
    CHECK(rig.until([&] { return !host.heard(STOCKSTILL_EVENT_TYPE_HIT).empty(); }, 3));
}

TEST_CASE("a host pauses, resumes and resets, with nobody disconnected") {
    Rig rig(yard + spawner("butler", "guard", {-12, 0, 12}, "route = 'A'") + marker("A", 1, {12, 0, 12}));
    Game& host = rig.host();
    Game& ann = rig.join({.pose = pose_at({0, 0, -14}, 0), .faults = {.rtt_ms = 300}});
    const stockstill_command noise{.kind = STOCKSTILL_COMMAND_KIND_NOISE, .position = {0, 0, -14}, .amount = 0.1F};
    rig.run(4);

    CHECK(rig.outcome(host, {.kind = STOCKSTILL_COMMAND_KIND_PAUSE}) == "accepted");
    rig.run(1);
    const stockstill_agent paused = ann.agent("butler");
    const double paused_at_s = ann.status().round_time_s;
    CHECK(rig.outcome(ann, noise) == "paused");
    rig.run(10);
    CHECK(ann.status().is_paused);
    CHECK(ann.status().round_time_s == paused_at_s);
    CHECK(vec(ann.agent("butler").position) == vec(paused.position));

    CHECK(rig.outcome(host, {.kind = STOCKSTILL_COMMAND_KIND_RESUME}) == "accepted");
    rig.run(1);
    CHECK(ann.agent("butler").position.x > paused.position.x + 0.5F);

    // Her slow link delivers this after the reset.
    host.send({.kind = STOCKSTILL_COMMAND_KIND_RESET, .seed = 99});
    CHECK(rig.outcome(ann, noise) == "stale_round");
    rig.run(0.4);
    CHECK(rig.match().world().seed == 99);
    CHECK(ann.status().round == 2);
    CHECK(ann.status().round_time_s < 1);
    CHECK(ann.agent("butler").id != paused.id);
    CHECK(ann.agent("butler").position.x == Approx(-12).margin(0.05));
    REQUIRE(ann.heard(STOCKSTILL_EVENT_TYPE_ROUND).size() == 1);
    CHECK(ann.heard(STOCKSTILL_EVENT_TYPE_ROUND)[0].round == 2);
    CHECK(ann.heard(STOCKSTILL_EVENT_TYPE_PAUSED).size() == 1);
    CHECK(ann.heard(STOCKSTILL_EVENT_TYPE_RESUMED).size() == 1);
    CHECK(rig.outcome(ann, noise) == "accepted");
}
