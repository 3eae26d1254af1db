// Saving and restoring, in the library and in the dedicated server.
#include <csignal>
#include <set>
#include <string>

#include "server/files/text.hpp"
#include "server/save/save_file.hpp"
#include "tests/library/hosted.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

std::string house(const std::string& archetype = "own") {
    return "edition = 2\nlighting.ambient = 0.9\n" + ground() + wall_with_doorways(15, {0}) +
           door_at("d", 0, 15, "closed") + block({18, 0, -20}, {22, 3, -16}) +
           link_from({17, 0, -18}, {19, 3, -18}, "ladder") +
           "[[light]]\nname = 'lamp'\nposition = [0, 2, 0]\nradius_m = 5\n" +
           route("A", {{-20, 0, -20}, {-10, 0, -20}, {0, 0, -20}}) + guard_at({-20, 0, -20}, "A", "walker") +
           guard_at({-20, 0, 20}, "", "victim") + guard_at({20, 0, 20}, "", "servant") +
           guard_at({-20, 0, 5}, "", "searcher") + stalker_at({20, 0, 0}) + "[[spawner]]\nname = 'it'\narchetype = '" +
           archetype + "'\nposition = [-5, 0, -8]\n[archetype." + archetype + "]\nbehaviour = 'authored'\nstate = [" +
           "{ name = 'a', task = 'wait', go = [{ to = 'b', after_s = 1 }] }, { name = 'b', task = 'wait', set = { "
           "damage = 7 } }]\n";
}

Server running(const std::string& world) {
    Server server = loaded(world);
    REQUIRE_THAT(stockstill_server_last_error(server.get()), Catch::Equals(""));
    return server;
}

struct Game {
    explicit Game(const std::string& world = house()) : server(running(world)) {}

    void run(double seconds) {
        for (const double end_s = rig.time_s() + seconds; rig.time_s() < end_s;) {
            rig.tick();
            REQUIRE(validate(rig.world()) == std::nullopt);
            for (simulate::Seat& seat : rig.seats()) {
                seat.client.set_pose({.feet = {10, 0, 10}, .view = {{10, 1.6F, 10}}});
                rig.frame(seat);
            }
        }
    }
    AgentId id(const std::string& name) const { return rig.world().agent_names.at(name); }
    const sim::Agent& agent(const std::string& name) const { return *rig.world().find(id(name)); }

    Bytes save() const {
        const std::uint8_t* bytes = nullptr;
        std::uint32_t length = 0;
        REQUIRE(stockstill_server_save(server.get(), &bytes, &length) == STOCKSTILL_OK);
        return {bytes, bytes + length};
    }
    /// Why it is refused, or "".
    std::string restore(const Bytes& bytes) const {
        const stockstill_result result = stockstill_server_restore(server.get(), bytes.data(), bytes.size());
        CHECK((result == STOCKSTILL_OK || result == STOCKSTILL_BAD_SAVE));
        return result == STOCKSTILL_OK ? "" : stockstill_server_last_error(server.get());
    }

    Server server;
    simulate::Rig rig{shell_of(server), 1};
};

/// With something of every kind changed.
Bytes eventful_save() {
    Game game;
    game.rig.add_seat({Role::player, 7});
    match::Match& match = game.rig.match();
    match.submit(commands::SetPhase{game.id("stalker"), "withdrawing", 100});
    game.run(17);
    match.submit(commands::Noise{.position = {-20, 0, -3}, .loudness = 0.4F});
    match.submit(commands::DamageAgent{.agent = game.id("victim"), .damage = 100});
    match.submit(commands::DamageAgent{.agent = game.id("walker"), .damage = 30});
    match.submit(commands::Order<CommandKind::move_to>{game.id("servant"), {10, 0, 20}});
    match.submit(commands::SetTuning{game.id("servant"), "walk_speed_mps", 2});
    match.submit(commands::SetDoor{0, DoorState::locked});
    match.submit(commands::SetLink{"ladder", DoorState::closed});
    match.submit(commands::SetLight{"lamp", 0});
    match.submit(commands::SetObstacle{"crate", {3, 1, 3}, {2, 2, 2}});
    match.submit(commands::SpawnAgent{"late", "guard", {5, 0, -5}, 180});
    match.submit(commands::SetPlayerHealth{7, 42});
    game.run(1);
    return game.save();
}

/// What `eventful_save` had, a second after its player is back.
void check_goes_on(Game& game) {
    const sim::World& world = game.rig.world();
    game.run(2);
    CHECK(world.is_paused);
    const Vec3 walker_was_at = game.agent("walker").position();
    game.rig.add_seat({Role::player, 7});
    game.run(1);
    CHECK_FALSE(world.is_paused);
    CHECK(world.find(PlayerId{7})->health == 42);
    CHECK(game.agent("walker").status.health == 70);
    CHECK(game.agent("victim").health->until_respawn.remaining_s() == Approx(28.3).margin(0.5));
    CHECK(game.agent("searcher").state() == AgentState::investigating);
    CHECK(game.agent("stalker").status.activity == static_cast<int>(HuntActivity::withdrawing));
    CHECK(game.agent("it").archetype->weapon->damage == 7);
    CHECK(game.agent("servant").velocity_mps.x == Approx(-2).margin(0.05));
    CHECK(world.agent_names.contains("late"));
    CHECK(world.doors.all[0].motion.state == DoorState::locked);
    CHECK((world.links.closed[0] && world.lights.are_on[0] == 0 && world.obstacles.all.size() == 1));
    // He was near the far end of his route, and turns back only there.
    CHECK(game.agent("walker").position().x > walker_was_at.x);
    game.run(8);
    CHECK(game.agent("walker").position().x < walker_was_at.x - 1);
}

TEST_CASE("a restored match waits for its player, and goes on as it was") {
    const Bytes bytes = eventful_save();
    Game game;
    REQUIRE(game.restore(bytes).empty());
    CHECK(game.save() == bytes);
    check_goes_on(game);
}

TEST_CASE("a save of the first format still opens") {
    Game game;
    REQUIRE(stockstill_server_restore_file(game.server.get(), STOCKSTILL_TEST_FOLDER "/format_1.save") ==
            STOCKSTILL_OK);
    check_goes_on(game);
}

TEST_CASE("a restored match goes on without a player who does not come back") {
    Game game;
    game.restore(eventful_save());
    game.run(15.2);
    CHECK_FALSE(game.rig.world().is_paused);
}

TEST_CASE("a damaged save, or one of another world, is refused with the cause, and nothing changes") {
    const Bytes good = eventful_save();
    Game game;
    Game twin;
    Bytes flipped = good;
    flipped[good.size() / 2] ^= 1U;
    sim::Save far = *save::from_bytes(good, game.rig.world());
    far.agents[0].at.position.x = 900;
    CHECK_THAT(game.restore(flipped), Catch::Contains("damaged"));
    CHECK_THAT(game.restore(Bytes(good.begin(), good.end() - 1)), Catch::Contains("cut off"));
    CHECK_THAT(game.restore(Bytes(100, 'x')), Catch::Contains("not a Stockstill save"));
    CHECK_THAT(game.restore(save::wrap(R"({"agents": 3})")), Catch::Contains("damaged"));
    CHECK_THAT(game.restore(save::wrap(R"({"seed": 5e33})")), Catch::Contains("damaged"));
    CHECK_THAT(game.restore(save::wrap(std::string(100'000, '[') + std::string(100'000, ']'))),
               Catch::Contains("damaged"));
    CHECK_THAT(game.restore(save::to_bytes(far)), Catch::Contains("no floor where \"walker\""));
    CHECK_THAT(Game(ground()).restore(good), Catch::Contains("another world"));
    CHECK_THAT(Game(house("other")).restore(good), Catch::Contains("no archetype named \"own\""));
    CHECK(stockstill_server_restore_file(game.server.get(), "no such file") == STOCKSTILL_FILE_ERROR);
    game.run(1);
    twin.run(1);
    CHECK(state_hash(game.rig.world()) == state_hash(twin.rig.world()));
}

TEST_CASE("no whole number of a save may be written as one that does not fit") {
    const Bytes good = eventful_save();
    const std::string_view file = level::as_text(good);
    const std::string json(file.substr(file.find("{\""), good.size() - save::wrap("").size()));
    Game game;
    REQUIRE(game.restore(save::wrap(json)).empty());
    std::set<std::string> members;
    for (std::size_t colon = json.find("\":"); colon != std::string::npos; colon = json.find("\":", colon + 1)) {
        const std::size_t start = colon + 2;
        const std::size_t end = json.find_first_not_of("-0123456789", start);
        const std::size_t quote = json.rfind('"', colon - 1);
        const std::string member = json.substr(quote, start - quote);
        if (end == start || (json[end] != ',' && json[end] != '}') || !members.insert(member).second) continue;
        CAPTURE(member);
        CHECK_THAT(game.restore(save::wrap(std::string(json).replace(start, end - start, "5e33"))),
                   Catch::Contains("damaged"));
    }
    CHECK(members.size() >= 5);
}

TEST_CASE("the dedicated server restores a save, writes one when it stops, and refuses a damaged one") {
    const TemporaryFolder folder;
    const std::string world = folder.write("house.toml", house());
    const std::string before = folder.write("before.save", level::as_text(eventful_save()));
    ServerProcess server({world, "--restore", before, "--save", folder.path() / "after.save"});
    server.signal(SIGTERM);
    REQUIRE(server.wait() == 0);
    Game game;
    REQUIRE(stockstill_server_restore_file(game.server.get(), (folder.path() / "after.save").c_str()) == STOCKSTILL_OK);
    game.run(0.1);
    CHECK(game.agent("walker").status.health == 70);

    const Finished refused =
        run_program({"serve", world, "--restore", world, "--listen", "127.0.0.1:0", "--http", "off"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.errors, Catch::Contains("not a Stockstill save"));
}

TEST_CASE("an agent who was spawned with more than a whole turn of yaw can be restored") {
    Game game;
    game.rig.match().submit(commands::SpawnAgent{"late", "guard", {5, 0, -5}, 450});
    game.run(0.2);
    REQUIRE(game.restore(game.save()).empty());
    game.run(0.2);
    CHECK(game.agent("late").spawn.yaw_deg == Approx(90));
}

}  // namespace
}  // namespace stockstill::test
