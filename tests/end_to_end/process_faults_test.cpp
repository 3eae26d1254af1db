// What the system and the operator can do to a server: signals, stalls, blocked pipes and old age.
#include <algorithm>

#include "tests/end_to_end/stage.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/embedded_server.hpp"

namespace stockstill::test {

TEST_CASE("SIGTERM ends a bake, during which the server is alive but not ready") {
    const TemporaryFolder folder;
    const std::string plain = folder.write("plain.toml", "[[box]]\nmin = [-900, -1, -900]\nmax = [900, 0, 900]\n");
    ServerProcess server({plain}, {"XDG_CACHE_HOME=" + folder.path().string()}, false);
    REQUIRE(eventually([&] { return server.metric("process_cpu_seconds_total") > 0.5; }));
    CHECK_THAT(server.get("/healthz"), says("200 OK"));
    CHECK_THAT(server.get("/readyz"), says("503") && says("loading"));
    const Tcp idle_caller = Tcp::connect_to(server.http_port());
    server.signal(SIGTERM);
    CHECK(server.wait(std::chrono::seconds(5)) == 0);
    CHECK_THAT(server.errors(), says("stopped while loading"));
}

TEST_CASE("after SIGSTOP the backlog is dropped, and a client that was silent for as long is kept") {
    ServerProcess server({yard()});
    netcode::TokenRequest request = request_for(server.udp_port());
    request.timeout_s = 2;
    Player player(token_from(request));
    REQUIRE(player.join());
    REQUIRE(player.plays_on());

    const double start_s = app::steady_now_s();
    const Tick start_tick = player.client.statistics().newest_tick;
    server.signal(SIGSTOP);
    std::this_thread::sleep_for(std::chrono::seconds(3));
    server.signal(SIGCONT);
    REQUIRE(server.logs("dropped the backlog"));
    REQUIRE(player.plays_on());

    const double running_s = app::steady_now_s() - start_s - 3;
    CHECK(player.client.statistics().newest_tick - start_tick < 30 * (running_s + 1));
    CHECK(server.metric("stockstill_dropped_time_seconds_total") > 2.5);
    CHECK(server.metric(by_reason("connections_closed", "timed_out")) == 0);
}

TEST_CASE("a log pipe that is full, or closed, stops neither the ticks nor the shutdown") {
    std::array<int, 2> ends{};
    REQUIRE(pipe2(ends.data(), O_CLOEXEC) == 0);
    const std::string filling(fcntl(ends[1], F_GETPIPE_SZ), '.');
    REQUIRE(write(ends[1], filling.data(), filling.size()) == std::ssize(filling));
    const bool closed = GENERATE(false, true);
    if (closed) close(ends[0]);

    const std::uint16_t port = loopback_socket()->address().port;
    Process server({.arguments = {"serve", yard(), "--http", "off", "--listen", to_string(loopback(port))},
                    .error_descriptor = ends[1]});
    Player player(token_from(request_for(port)));
    CHECK(player.join());
    CHECK(player.plays_on());
    server.signal(SIGTERM);
    CHECK(server.wait(std::chrono::seconds(5)) == 0);
    close(ends[1]);
    if (!closed) close(ends[0]);
}

TEST_CASE("play goes on as the tick and the packet sequence outgrow a width") {
    const Tick boundary = Tick{1} << GENERATE(16, 31, 32);
    const EmbeddedServer server(yard(),
                                {.match = {.network = {.first_sequence = static_cast<std::uint64_t>(boundary) - 20},
                                           .start_tick = boundary - 30}});
    Player host(token_from(request_for(server.udp_port(), {Role::host})));
    REQUIRE(host.join());
    REQUIRE(play_until({&host}, [&] { return host.client.drawn_tick() > static_cast<double>(boundary + 5); }));
    CHECK(host.client.statistics().newest_tick < boundary + Tick{30} * 120);

    REQUIRE(host.client.agents().size() == 1);
    const Vec3 before = host.client.agents()[0].hints.motion.position;
    CHECK(play_until({&host},
                     [&] { return glm::distance(host.client.agents()[0].hints.motion.position, before) > 0.5F; }));
    host.events.clear();
    REQUIRE(host.client.submit({.kind = CommandKind::noise, .amount = 1}));
    CHECK(
        play_until({&host}, [&] { return std::ranges::count(host.events, Outcome::accepted, &Event::outcome) == 1; }));
}

}  // namespace stockstill::test
