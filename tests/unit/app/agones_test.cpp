#include "server/app/agones.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/mock_agones.hpp"

namespace stockstill::app {
namespace {

using Calls = std::vector<std::string>;

constexpr const char* health_call = "200 POST /health {}";
constexpr const char* ready_call = "200 POST /ready {}";

std::string counter_call(int count, int capacity) {
    return R"(200 PATCH /v1beta1/counters/players {"count":")" + std::to_string(count) + R"(","capacity":")" +
           std::to_string(capacity) + R"("})";
}

/// The test makes each round of calls itself, at a time that it chooses.
struct Pod {
    /// What the round told the sidecar.
    Calls report(double steady_s = 0) {
        const auto before = std::ssize(sidecar.calls());
        agones->report(steady_s);
        Calls calls = sidecar.calls();
        calls.erase(calls.begin(), calls.begin() + before);
        std::erase(calls, "200 GET /gameserver ");
        return calls;
    }

    void become_ready() {
        sidecar.start(7005);
        report();
        heartbeat.note_tick(0, 0);
        REQUIRE(report() == Calls{health_call, counter_call(0, 8), ready_call});
    }

    test::MockAgones sidecar;
    Heartbeat heartbeat;
    Log log{{.output = [](std::string_view) {}}};
    std::optional<Agones> agones{std::in_place, AgonesConfig{sidecar.port(), 8, std::chrono::minutes(8)}, heartbeat,
                                 log};
};

}  // namespace

TEST_CASE_METHOD(Pod, "a loading server waits for its sidecar, and is healthy but not Ready") {
    CHECK(report().empty());
    sidecar.start(7005);
    CHECK(report() == Calls{health_call});
    CHECK_FALSE(agones->take_addresses());
    CHECK(report(3600) == Calls{health_call});
    CHECK(to_string(agones->take_addresses().value().at(0)) == "127.0.0.1:7005");
    report();
    CHECK_FALSE(agones->take_addresses());
}

TEST_CASE_METHOD(Pod, "Agones hears Ready once, changes in the player count, and no Health while a tick hangs") {
    become_ready();
    CHECK(report() == Calls{health_call});
    heartbeat.note_tick(0, 3);
    CHECK(report() == Calls{health_call, counter_call(3, 8)});
    CHECK(report(Heartbeat::longest_silence_s).empty());
    heartbeat.note_tick(10, 0);
    CHECK(report(10) == Calls{health_call, counter_call(0, 8)});
}

TEST_CASE_METHOD(Pod, "the capacity is the lower of the fleet's and the server's, and bounds the count") {
    become_ready();
    sidecar.set_capacity(100);
    CHECK(report() == Calls{health_call, counter_call(0, 8)});
    sidecar.set_capacity(4);
    heartbeat.note_tick(0, 6);
    CHECK(report() == Calls{health_call, counter_call(4, 4)});
}

TEST_CASE_METHOD(Pod, "each allocation is noticed once, and the server can be Ready again") {
    become_ready();
    CHECK_FALSE(agones->take_allocation());
    for (int count = 0; count < 2; ++count) {
        sidecar.allocate();
        report();
        CHECK(agones->take_allocation());
        report();
        CHECK_FALSE(agones->take_allocation());
    }
    agones->be_ready_again();
    CHECK(report() == Calls{health_call, ready_call});
    CHECK(report() == Calls{health_call});
    CHECK_FALSE(agones->take_allocation());
}

TEST_CASE_METHOD(Pod, "only a clean end is reported as Shutdown") {
    become_ready();
    const bool is_clean = GENERATE(false, true);
    if (is_clean) agones->report_shutdown();
    agones.reset();
    CHECK(sidecar.count("200 POST /shutdown {}") == (is_clean ? 1 : 0));
}

TEST_CASE("a sidecar that never answers does not keep the server from stopping") {
    const test::Tcp silent = test::Tcp::reserve_port();
    silent.start_listening();
    const Heartbeat heartbeat;
    std::string lines;
    Log log({.output = [&](std::string_view text) { lines += text; }});
    Agones agones({silent.port()}, heartbeat, log);
    agones.start();
    REQUIRE(test::eventually([&] { return silent.is_readable(0); }));
    agones.report_shutdown();
    REQUIRE(test::eventually([&] { return log.flush(); }));
    CHECK_THAT(lines, says("not told of the shutdown"));
}

TEST_CASE("the allocated addresses are the node's numeric ones") {
    const auto game_server = read_game_server(R"({"status": {"address": "node.example",
        "ports": [{"port": 7}, {"port": 4294967304}, {"port": 2e26}, {"port": 9.5}],
        "addresses": [{"address": "192.0.2.1"}, {"address": "2001:db8::1"}, {"address": "192.0.2.1"}]}})");
    REQUIRE(game_server);
    std::string listed;
    for (const auto& address : game_server->addresses) listed += to_string(address) + ' ';
    CHECK(listed == "192.0.2.1:7 [2001:db8::1]:7 ");
    CHECK_FALSE(read_game_server(GENERATE("", "[]", R"({"status": 1})", R"({"status": {"address": 5}})")));
}

}  // namespace stockstill::app
