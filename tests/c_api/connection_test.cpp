// Losing a connection, saying why, and coming back as the same player.
#include "tests/c_api/rig.hpp"
#include "tests/support/catch.hpp"

using namespace stockstill;
using namespace stockstill::test;

namespace {

/// A player whose id the server chose, and whose health tells them from a newcomer.
Game& wounded_player(Rig& rig, Joining joining) {
    Game& host = rig.host();
    joining.pose = pose_at({0, 0, -10}, 0);
    Game& game = rig.join(joining);
    rig.answer(host, {.kind = STOCKSTILL_COMMAND_KIND_SET_PLAYER_HEALTH, .player = game.status().player, .amount = 35});
    REQUIRE(rig.until([&] { return game.status().health == 35; }));
    return game;
}

void load_for_20_s(Rig& rig, Game& game) {
    game.is_loading = true;
    rig.run(20);
    game.is_loading = false;
    rig.run(0.1);
}

}  // namespace

TEST_CASE("the status measures the link") {
    const float loss = GENERATE(0.0F, 0.2F);
    Rig rig(yard + wall_with_gate + spawner("tall", "stalker", {0, 0, 12}) + spawner("butler", "guard", {5, 0, -12}));
    Game& ann = rig.join({.pose = pose_at({0, 0, -5}, 180), .faults = {.rtt_ms = 100, .loss = loss}});
    rig.run(4);
    CHECK(ann.status().loss == Approx(loss).margin(loss / 2));
    CHECK(ann.status().round_trip_s == Approx(0.1).margin(0.04));
    CHECK(ann.status().drawn_delay_s == Approx(0.2).margin(0.13));
    CHECK(ann.status().bytes_received > 0);
}

TEST_CASE("a long enough time-out lets a game load a level for 20 s") {
    Rig rig(yard + spawner("butler", "guard", {0, 0, 10}));
    Game& ann = wounded_player(rig, {.timeout_s = 30});
    load_for_20_s(rig, ann);
    CHECK_FALSE(rig.until([&] { return !ann.is_connected(); }, 2));
    CHECK(ann.status().health == 35);
    CHECK(ann.status().drawn_tick == Approx(rig.match().world().tick).margin(10));
}

TEST_CASE("a game that timed out is told at once, and a new token resumes its player") {
    Rig rig(yard + spawner("butler", "guard", {0, 0, 10}));
    Game& ann = wounded_player(rig, {});
    const stockstill_player_id player = ann.status().player;
    load_for_20_s(rig, ann);

    CHECK(ann.status().connection == STOCKSTILL_CONNECTION_DISCONNECTED);
    CHECK(ann.status().disconnection == STOCKSTILL_DISCONNECTION_TIMED_OUT);
    CHECK(ann.status().needs_token);
    CHECK(ann.status().player == player);
    CHECK(ann.heard(STOCKSTILL_EVENT_TYPE_GONE).size() == 1);

    rig.connect(ann, {.player = player});
    CHECK_FALSE(ann.status().needs_token);
    REQUIRE(rig.until([&] { return ann.find("butler").has_value(); }, 1));
    rig.run(0.5);
    CHECK(ann.status().health == 35);
    CHECK(ann.heard(STOCKSTILL_EVENT_TYPE_APPEARED).size() == 2);
}

TEST_CASE("a client with the key comes back by itself from a new address") {
    Rig rig(yard);
    Game& ann = wounded_player(rig, {.renews = true});
    const stockstill_player_id player = ann.status().player;
    // Its first token has long expired by then.
    rig.run(40);
    ann.address.port += 1000;
    const std::uint64_t number = ann.send({.kind = STOCKSTILL_COMMAND_KIND_RESPAWN});

    REQUIRE(rig.until([&] { return !ann.is_connected(); }));
    CHECK(ann.status().connection == STOCKSTILL_CONNECTION_CONNECTING);
    CHECK(ann.status().disconnection == STOCKSTILL_DISCONNECTION_TIMED_OUT);
    CHECK_FALSE(ann.status().needs_token);
    REQUIRE(rig.until([&] { return ann.is_connected(); }, 1));
    rig.run(0.5);
    CHECK(ann.status().disconnection == STOCKSTILL_DISCONNECTION_NONE);
    CHECK(ann.status().player == player);
    CHECK(ann.status().health == 35);
    REQUIRE(ann.heard(STOCKSTILL_EVENT_TYPE_ANSWER).size() == 1);
    CHECK(ann.heard(STOCKSTILL_EVENT_TYPE_ANSWER)[0].command == number);
    CHECK(ann.heard(STOCKSTILL_EVENT_TYPE_ANSWER)[0].outcome == STOCKSTILL_OUTCOME_CONNECTION_LOST);
}

TEST_CASE("a connection that is replaced does not fight back") {
    const stockstill_role role = GENERATE(as<stockstill_role>{}, STOCKSTILL_ROLE_PLAYER, STOCKSTILL_ROLE_HOST);
    Rig rig(yard);
    Game& first = rig.join({.role = role, .player = 7, .renews = true});
    Game& second = rig.join({.role = role, .player = 7, .renews = true});
    rig.run(3);
    CHECK(first.status().connection == STOCKSTILL_CONNECTION_DISCONNECTED);
    CHECK(first.status().disconnection == STOCKSTILL_DISCONNECTION_REPLACED);
    CHECK_FALSE(first.status().needs_token);
    CHECK(second.is_connected());
}

TEST_CASE("each end tells the other when it leaves") {
    Rig rig(yard);
    Game& ann = rig.join({});
    Game& bob = rig.join({.renews = true});
    REQUIRE(stockstill_disconnect(bob.client()) == STOCKSTILL_OK);
    rig.run(2);
    CHECK(bob.status().disconnection == STOCKSTILL_DISCONNECTION_REQUESTED);
    CHECK(rig.match().connection_count(Role::player) == 1);

    rig.match().shut_down(rig.moment());
    rig.run(0.2);
    CHECK(ann.status().disconnection == STOCKSTILL_DISCONNECTION_SHUTTING_DOWN);
}

TEST_CASE("a game's own transport is told where each datagram goes, and the next server when one is silent") {
    const ClientHandle client = make_client(STOCKSTILL_TRANSPORT_OWN);
    stockstill_token_request request;
    stockstill_token_request_init(&request, sizeof request);
    request.servers = "localhost:1, [::1]:2";
    REQUIRE(stockstill_connect_with_key(client.get(), &request) == STOCKSTILL_OK);

    std::vector<std::string> called;
    stockstill_datagram datagram{.size = sizeof datagram};
    stockstill_status status{.size = sizeof status};
    for (int frame = 0; frame < 200 && status.disconnection == STOCKSTILL_DISCONNECTION_NONE; ++frame) {
        const double now_s = 0.1 * frame;
        REQUIRE(stockstill_update(client.get(), now_s) == STOCKSTILL_OK);
        while (stockstill_take_datagram(client.get(), &datagram) == STOCKSTILL_OK) {
            if (called.empty() || called.back() != datagram.address) called.emplace_back(datagram.address);
            // An echo is no answer.
            REQUIRE(stockstill_give_datagram(client.get(), datagram.bytes, datagram.length, now_s) == STOCKSTILL_OK);
        }
        stockstill_get_status(client.get(), &status);
    }
    CHECK(called == std::vector<std::string>{"127.0.0.1:1", "[::1]:2"});
    CHECK(status.disconnection == STOCKSTILL_DISCONNECTION_NO_ANSWER);
}
