// Commands: each is answered once, and does what it says or nothing.
#include "tests/c_api/rig.hpp"
#include "tests/support/catch.hpp"

using namespace stockstill;
using namespace stockstill::test;

namespace {

stockstill_command shot_at(const stockstill_agent& agent, Vec3 muzzle, float amount) {
    return {.kind = STOCKSTILL_COMMAND_KIND_DAMAGE_AGENT,
            .agent = agent.id,
            .position = {muzzle.x, muzzle.y, muzzle.z},
            .amount = amount};
}

}  // namespace

TEST_CASE("a shot is checked, and answered with the reason if it fails") {
    Rig rig(yard + wall_with_gate + tame_stalkers + spawner("near", "guard", {0, 0, -12}, "yaw_deg = 180") +
            spawner("walled", "guard", {8, 0, 10}) + spawner("tall", "stalker", {-10, 0, -10}));
    const Vec3 muzzle{0, 1.5, 0};
    Game& ann = rig.join({.player = 7, .pose = pose_at({0, 0, 0}, 180)});
    rig.run(3);

    CHECK(rig.outcome(ann, shot_at(ann.agent("walled"), muzzle, 30)) == "no_clear_line");
    CHECK(rig.outcome(ann, shot_at(ann.agent("tall"), muzzle, 30)) == "invulnerable");
    CHECK(rig.outcome(ann, shot_at({.id = 0x7777'0000}, muzzle, 30)) == "no_such_agent");
    CHECK(rig.outcome(ann, shot_at(ann.agent("near"), muzzle, 5000)) == "out_of_range");
    CHECK(rig.outcome(ann, shot_at(ann.agent("near"), {0, 1.5, -11}, 30)) == "out_of_range");
    stockstill_command late = shot_at(ann.agent("near"), muzzle, 30);
    late.drawn_tick = 1;
    CHECK(rig.outcome(ann, late) == "too_old");
    CHECK(rig.truth("near").status.health == 100);
    CHECK(rig.truth("walled").status.health == 100);

    CHECK(rig.outcome(ann, shot_at(ann.agent("near"), muzzle, 30)) == "accepted");
    rig.run(0.5);
    CHECK(ann.agent("near").health == 70);
    CHECK(ann.agent("near").target == 7);
    REQUIRE(ann.heard(STOCKSTILL_EVENT_TYPE_AGENT_DAMAGED).size() == 1);
    CHECK(ann.heard(STOCKSTILL_EVENT_TYPE_AGENT_DAMAGED)[0].player == 7);
}

TEST_CASE("a shot counts where the shooter saw the guard, though he has since got behind a wall") {
    Rig rig(yard +
            "[[box]]\nmin = [0, 0, -1.2]\nmax = [14, 3, -1]\n[archetype.guard]\nwalk_speed_mps = 4\nsight_m = 2\n" +
            spawner("butler", "guard", {-12, 0, 0}, "route = 'A'") + marker("A", 1, {13, 0, 0}));
    Game& ann = rig.join({.pose = pose_at({0, 0, -8}, 0), .faults = {.rtt_ms = 300}});
    REQUIRE(rig.until([&] { return ann.agent("butler").position.x > -0.4F; }));
    stockstill_command shot = shot_at(ann.agent("butler"), {0, 1.5, -8}, 10);
    const std::uint64_t as_drawn = ann.send(shot);
    shot.drawn_tick = rig.match().world().tick + 4;
    CHECK(rig.outcome(ann, shot) == "no_clear_line");
    const Heard first = ann.heard(STOCKSTILL_EVENT_TYPE_ANSWER)[0];
    CHECK(first.command == as_drawn);
    CHECK(first.outcome == STOCKSTILL_OUTCOME_ACCEPTED);
}

TEST_CASE("commands and events survive loss and repeats, and apply once") {
    Rig rig(yard + spawner("butler", "guard", {0, 0, 0}));
    Game& host = rig.join(
        {.role = STOCKSTILL_ROLE_HOST, .faults = {.rtt_ms = 200, .jitter_ms = 60, .loss = 0.3F, .duplication = 0.3F}});
    REQUIRE(rig.until([&] { return host.find("butler").has_value(); }));
    std::vector<std::uint64_t> sent;
    for (int count = 0; count < 60; ++count) {
        sent.push_back(host.send(shot_at(host.agent("butler"), {}, 1)));
        rig.run(0.05);
    }
    rig.run(5);
    std::vector<std::uint64_t> answered;
    for (const Heard& answer : host.heard(STOCKSTILL_EVENT_TYPE_ANSWER)) answered.push_back(answer.command);
    CHECK(answered == sent);
    CHECK(host.heard(STOCKSTILL_EVENT_TYPE_AGENT_DAMAGED).size() == 60);
    CHECK(host.agent("butler").health == 40);
}

TEST_CASE("a player makes noise, uses doors and respawns, and may not do what a host does") {
    Rig rig(yard + wall_with_gate + spawner("butler", "guard", {8, 0, 12}));
    Game& host = rig.host();
    Game& ann = rig.join({.player = 7, .pose = pose_at({0, 0, 3.5}, 0)});
    const std::uint32_t gate = ann.door("gate").index;
    const stockstill_command open{
        .kind = STOCKSTILL_COMMAND_KIND_USE_DOOR, .door = gate, .door_state = STOCKSTILL_DOOR_STATE_OPEN};
    stockstill_command lock{
        .kind = STOCKSTILL_COMMAND_KIND_SET_DOOR, .door = gate, .door_state = STOCKSTILL_DOOR_STATE_LOCKED};

    CHECK(rig.outcome(ann, lock) == "not_allowed");
    CHECK(rig.outcome(host, lock) == "accepted");
    CHECK(rig.outcome(ann, open) == "door_locked");
    lock.door_state = STOCKSTILL_DOOR_STATE_CLOSED;
    CHECK(rig.outcome(host, lock) == "accepted");
    CHECK(rig.outcome(ann, open) == "accepted");
    CHECK(rig.until([&] { return ann.door("gate").state == STOCKSTILL_DOOR_STATE_OPEN; }, 1));

    CHECK(rig.outcome(ann, {.kind = STOCKSTILL_COMMAND_KIND_NOISE, .position = {0, 1, 3.5}, .amount = 1}) ==
          "accepted");
    CHECK(rig.until([&] { return ann.agent("butler").state == STOCKSTILL_STATE_INVESTIGATING; }, 1));

    CHECK(rig.outcome(host, {.kind = STOCKSTILL_COMMAND_KIND_SET_PLAYER_HEALTH, .player = 7, .amount = 0}) ==
          "accepted");
    CHECK(rig.until([&] { return ann.status().is_dead != 0; }, 1));
    CHECK(rig.outcome(ann, {.kind = STOCKSTILL_COMMAND_KIND_RESPAWN}) == "too_soon");
    rig.run(3);
    CHECK(rig.outcome(ann, {.kind = STOCKSTILL_COMMAND_KIND_RESPAWN}) == "accepted");
    CHECK(rig.until([&] { return ann.status().health == 100 && ann.status().is_dead == 0; }, 1));
}

TEST_CASE("the world lists the commands that a player may send") {
    Rig rig(yard + "[players]\ncommands = ['noise']\n" + spawner("butler", "guard", {0, 0, 10}));
    Game& ann = rig.join({.pose = pose_at({0, 0, 0}, 0)});
    CHECK(rig.outcome(ann, shot_at(ann.agent("butler"), {0, 1.5, 0}, 10)) == "not_allowed");
    CHECK(rig.outcome(ann, {.kind = STOCKSTILL_COMMAND_KIND_NOISE, .amount = 1}) == "accepted");
}

TEST_CASE("a host routes and stuns agents, and hears of their markers") {
    Rig rig(yard + spawner("butler", "guard", {0, 0, 0}) + marker("B", 10, {4, 0, 0}));
    Game& host = rig.host();
    Game& watcher = rig.join({.role = STOCKSTILL_ROLE_SPECTATOR, .pose = pose_at({0, 0, 5}, 0)});
    const stockstill_agent_id butler = host.agent("butler").id;

    CHECK(rig.outcome(host, {.kind = STOCKSTILL_COMMAND_KIND_SET_ROUTE, .agent = butler, .route = "C"}) ==
          "no_such_route");
    CHECK(rig.outcome(host, {.kind = STOCKSTILL_COMMAND_KIND_SET_ROUTE, .agent = butler, .route = "B"}) == "accepted");
    REQUIRE(rig.until([&] { return !host.heard(STOCKSTILL_EVENT_TYPE_MARKER_REACHED).empty(); }));
    CHECK(std::string(host.heard(STOCKSTILL_EVENT_TYPE_MARKER_REACHED)[0].route) == "B");
    CHECK(host.heard(STOCKSTILL_EVENT_TYPE_MARKER_REACHED)[0].order == 10);

    CHECK(rig.outcome(host, {.kind = STOCKSTILL_COMMAND_KIND_STUN_AGENT, .agent = butler, .amount = 2}) == "accepted");
    rig.run(1.5);
    CHECK(watcher.agent("butler").state == STOCKSTILL_STATE_STUNNED);
    rig.run(1);
    CHECK(watcher.agent("butler").state != STOCKSTILL_STATE_STUNNED);
    CHECK(watcher.heard(STOCKSTILL_EVENT_TYPE_MARKER_REACHED).empty());
}
