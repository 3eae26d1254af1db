// `stockstill bots` against `stockstill serve`, over loopback.
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tools/bots/bot_socket.hpp"

namespace stockstill::test {
namespace {

constexpr const char* other_world = R"(
    box = [{ min = [-20, -1, -20], max = [20, 0, 20] }]
    spawner = [{ name = "porter", archetype = "guard", position = [0, 0, 0] }])";

struct BotsRun : Finished {
    nlohmann::json report;
};

BotsRun run_bots(const std::string& server, Words flags) {
    flags.insert(flags.begin(), {"bots", "--server", server, "--json"});
    const Finished finished = run_program(flags);
    return {finished, nlohmann::json::parse(finished.output, nullptr, false)};
}

}  // namespace

TEST_CASE("bots play over IPv4, and say goodbye") {
    ServerProcess server;
    const BotsRun bots = run_bots(server.address(), {"--count", "8", "--seconds", "2"});
    INFO(bots.errors);
    REQUIRE(bots.status == 0);
    CHECK(bots.report["connected"] == 8);
    CHECK(bots.report["dropped"] == 0);
    CHECK(bots.report["snapshots"] > 8);
    CHECK(bots.report["connect_ms"]["samples"] == 8);
    CHECK(bots.report["play"]["walked_m"] > 0);
    CHECK(bots.report["on_another_world"] == false);
    CHECK(eventually([&] { return server.metric("stockstill_connections{role=\"player\"}") == 0; }));
    CHECK_THAT(server.errors(), !says("timed_out"));
}

TEST_CASE("bots play over IPv6") {
    if (!bots::BotSocket().open(*netcode::parse_address("[::1]:7717"))) {
        WARN("This machine has no IPv6 loopback");
        return;
    }
    const ServerProcess server({"--listen", "[::1]:0"});
    const BotsRun bots = run_bots("[::1]:" + std::to_string(server.udp_port()), {"--count", "2", "--seconds", "1"});
    CHECK(bots.status == 0);
    CHECK(bots.report["connected"] == 2);
}

TEST_CASE("bots churn, through a bad link") {
    const ServerProcess server;
    const BotsRun bots = run_bots(server.address(), {"--count", "10", "--seconds", "4", "--churn-hz", "4", "--rtt-ms",
                                                     "150", "--jitter-ms", "20", "--loss", "0.05"});
    INFO(bots.errors);
    REQUIRE(bots.status == 0);
    CHECK(bots.report["connected"] == 10);
    CHECK(bots.report["connections"] > 10);
    CHECK(bots.report["round_trip_ms"]["p50"] > 110);
}

TEST_CASE("a missed threshold fails the run, and is named") {
    const ServerProcess server;
    const BotsRun bots = run_bots(server.address(), {"--count", "1", "--seconds", "1", "--max-connect-ms", "1"});
    CHECK(bots.status == 1);
    CHECK(bots.report["passed"] == false);
    CHECK_THAT(bots.errors, says("connect_ms p99"));
}

TEST_CASE("bots notice that the server runs another world") {
    const TemporaryFolder files;
    const std::string world = files.write("other.toml", other_world);

    SECTION("with none named, they warn and play on") {
        const ServerProcess server({world});
        const BotsRun bots = run_bots(server.address(), {"--count", "4", "--seconds", "1"});
        CHECK(bots.status == 0);
        CHECK_THAT(bots.errors, says("--world"));
        CHECK(bots.report["connected"] == 4);
        CHECK(bots.report["slides"].is_null());
        CHECK(run_bots(server.address(), {"--seconds", "1", "--world", world}).report["on_another_world"] == false);
    }
    SECTION("with the wrong one named, they stop") {
        const ServerProcess server;
        const BotsRun bots = run_bots(server.address(), {"--world", world});
        CHECK(bots.status == 1);
        CHECK_THAT(bots.errors, says("other.toml is not the server's world"));
    }
}

TEST_CASE("bots need the server's key") {
    const TemporaryFolder files;
    const std::string key = files.write("key", run_program({"keygen"}).output);
    const ServerProcess server({"--key-file", key});
    CHECK(run_bots(server.address(), {"--count", "1", "--seconds", "1", "--key-file", key}).status == 0);

    const BotsRun keyless = run_bots(server.address(), {"--count", "2"});
    CHECK(keyless.status == 1);
    CHECK(keyless.report["failures"]["no_answer"] == 2);
    CHECK_THAT(keyless.errors, says("same key"));
}

TEST_CASE("a full server fails the bots that it turns away") {
    const ServerProcess server({"--max-clients", "2"});
    const BotsRun bots = run_bots(server.address(), {"--count", "3", "--seconds", "2"});
    CHECK(bots.status == 1);
    CHECK(bots.report["connected"] == 2);
    CHECK(bots.report["failures"]["server_full"] == 1);
}

TEST_CASE("a run ends early, with its report, when either end is stopped") {
    ServerProcess server;
    Process bots({{"bots", "--server", server.address(), "--count", "1", "--seconds", "0"}});
    REQUIRE(bots.logs("1/1 online"));

    SECTION("the bots") {
        bots.signal(SIGINT);
        CHECK(bots.wait() == 0);
        CHECK_THAT(bots.output(), says("1 of 1 bots connected") && says("round trip") && says("Passed"));
    }
    SECTION("the server") {
        server.signal(SIGTERM);
        CHECK(bots.wait() == 1);
        CHECK_THAT(bots.output(), says("1 dropped"));
        CHECK_THAT(bots.errors(), says("shutting_down"));
    }
}

TEST_CASE("wrong use of bots is status 2") {
    const auto [flag, value] =
        GENERATE(std::pair{"--parts", "starer,dancer"}, std::pair{"--parts", ""}, std::pair{"--server", "127.0.0.1"},
                 std::pair{"--server", "127.0.0.1:0"}, std::pair{"--count", "0"}, std::pair{"--loss", "5"});
    const Finished bots = run_program({"bots", flag, value});
    CHECK(bots.status == 2);
    CHECK_THAT(bots.errors, says(flag));
}

TEST_CASE("the benchmark reports in JSON, and writes its town as a world") {
    const Words size{"bench", "scale", "--agents", "32", "--players", "4"};
    Words measure = size;
    measure.insert(measure.end(), {"--seconds", "2", "--warm-up-s", "4", "--json"});
    const nlohmann::json report = nlohmann::json::parse(run_program(measure).output);
    for (const char* key :
         {"step_us_per_agent", "dtcrowd_us_per_agent", "tick_p99_ms", "bytes_per_agent_update", "peak_rss_mb"}) {
        INFO(key);
        CHECK(report.at(key).get<double>() > 0);
    }

    const TemporaryFolder files;
    Words write = size;
    write.insert(write.end(), {"--write-world", files.path() / "town.toml"});
    REQUIRE(run_program(write).status == 0);
    CHECK_THAT(run_program({"check", files.path() / "town.toml"}).output, says("32 spawners"));
}

}  // namespace stockstill::test
