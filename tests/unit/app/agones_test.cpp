#include "server/app/agones.hpp"

#include "server/app/clocks.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/mock_agones.hpp"

namespace stockstill::app {

using test::eventually;

TEST_CASE("Agones hears Ready once, Health only while ticking, the player count and Shutdown") {
    test::MockAgones sidecar;
    Vitals vitals;
    Log log({.output = [](std::string_view) {}});
    std::optional<Agones> agones(std::in_place, sidecar.port(), vitals, log);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    sidecar.start(7005);

    std::optional<std::vector<netcode::Address>> addresses;
    REQUIRE(eventually([&] { return (addresses = agones->take_addresses()).has_value(); }));
    CHECK(to_string(addresses->at(0)) == "127.0.0.1:7005");
    CHECK(sidecar.count("200 POST") == 0);

    const auto tick_until = [&](std::size_t players, const std::string& call) {
        return eventually([&] {
            vitals.note_tick(steady_now_s(), players);
            return sidecar.count(call) > 0;
        });
    };
    CHECK(tick_until(3, R"(200 PATCH /v1beta1/counters/players {"count":"3"})"));
    CHECK(tick_until(0, R"(200 PATCH /v1beta1/counters/players {"count":"0"})"));

    vitals.note_tick(steady_now_s() - Vitals::longest_silence_s, 0);
    const std::size_t health_reports = sidecar.count("200 POST /health");
    CHECK(health_reports >= 2);
    std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    CHECK(sidecar.count("200 POST /health") == health_reports);

    agones.reset();
    CHECK(eventually([&] { return sidecar.calls().back() == "200 POST /shutdown {}"; }));
    CHECK(sidecar.count("200 POST /ready") == 1);
    CHECK(sidecar.count("4") == 0);
}

TEST_CASE("a sidecar that never answers does not keep the server from stopping") {
    const test::Tcp silent = test::Tcp::reserve_port();
    silent.start_listening();
    const Vitals vitals;
    const auto lines = std::make_shared<std::string>();
    Log log({.output = [lines](std::string_view text) { *lines += text; }});
    {
        const Agones agones(silent.port(), vitals, log);
        REQUIRE(silent.is_readable(30'000));
    }
    REQUIRE(eventually([&] { return log.flush(); }));
    CHECK_THAT(*lines, says("not told of the shutdown"));
}

TEST_CASE("the allocated addresses are the node's numeric ones") {
    std::string listed;
    for (const auto& address : allocated_addresses(R"({"status": {"address": "node.example", "ports": [{"port": 7}],
        "addresses": [{"address": "192.0.2.1"}, {"address": "2001:db8::1"}, {"address": "192.0.2.1"}]}})")) {
        listed += to_string(address) + ' ';
    }
    CHECK(listed == "192.0.2.1:7 [2001:db8::1]:7 ");
    CHECK(allocated_addresses(GENERATE("", "[]", R"({"status": 1})", R"({"status": {"address": 5}})")).empty());
}

}  // namespace stockstill::app
