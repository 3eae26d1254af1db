// Once its lists have grown to fit, a tick asks the heap for nothing.
#include <atomic>
#include <cstdlib>
#include <functional>
#include <new>

#include "clients/core/client.hpp"
#include "server/app/thread_pool.hpp"
#include "server/match/datagram_queue.hpp"
#include "server/match/match.hpp"
#include "tests/support/scenes/pieces.hpp"
#include "tests/support/scenes/printing.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;

}  // namespace

// Not inlined, or GCC would take the pairing of `new` with `free` for a mistake.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    ++allocations;
    if (void* memory = std::malloc(bytes)) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}

namespace stockstill::test {
namespace {

constexpr netcode::Address loopback{netcode::Address::Family::ipv4, {127, 0, 0, 1}, 7717};

struct Receiver final : netcode::DatagramSink {
    explicit Receiver(std::function<void(ByteView)> on_datagram) : take(std::move(on_datagram)) {}
    void send(const netcode::Peer& /*to*/, ByteView datagram) override { take(datagram); }
    std::function<void(ByteView)> take;
};

/// A crowd on patrol behind a wall, a guard to chase the player, and a stalker for the player to watch. Neither of
/// those two draws the crowd off its routes.
std::string busy_yard(int edition) {
    std::string text = "edition = " + std::to_string(edition) + "\nplayers.health = 1000000\n" +
                       "archetype.guard = { leash_m = 100, call_m = 0 }\narchetype.stalker.lure_loudness = 0\n" +
                       ground() + block({-30, 0, -6}, {30, 4, -5}) + guard_at({0, 0, -3}, "", "chaser") +
                       stalker_at({0, 0, 22});
    for (int index = 0; index < 40; ++index) {
        const std::string name = "g" + std::to_string(index);
        const Vec3 start{1.2F * static_cast<float>(index) - 24, 0, -25};
        text += route(name, {start, start + Vec3{0, 0, 12}}) + guard_at(start, name, name);
    }
    return text;
}

TEST_CASE("a steady tick does not allocate") {
    app::ThreadPool pool(2);
    match::DatagramQueue to_server;
    match::DatagramQueue to_client;
    match::Match match(load(busy_yard(GENERATE(1, 2))),
                       {.network = {.addresses = {loopback}}, .runner = GENERATE(false, true) ? &pool : nullptr},
                       to_client);
    client::Client client(to_server);
    client.connect(*netcode::make_token(netcode::development_key(), {.servers = {loopback}, .now_unix_s = 1000}), 0);
    double now_s = 0;
    Receiver at_server([&](ByteView datagram) { match.receive({loopback}, datagram, {now_s, 1000}); });
    Receiver at_client([&](ByteView datagram) { client.receive(loopback, datagram, now_s); });

    int hits = 0;
    const auto allocations_in = [&](double seconds) {
        std::size_t count = 0;
        for (const double end_s = now_s + seconds; now_s < end_s; now_s += 1.0 / 30) {
            const Vec3 feet = Vec3{0, 0, 3} + facing(30 * static_cast<float>(now_s)) * 3.0F;
            client.set_pose({feet, {feet + up * 1.6F, orientation_from(0, 0)}});
            to_client.pass_on(at_client);
            client.update(now_s);
            while (const auto event = client.poll_event()) hits += event->type == EventType::hit ? 1 : 0;
            const std::size_t before = allocations;
            to_server.pass_on(at_server);
            match.tick({now_s, 1000});
            count += allocations - before;
        }
        return count;
    };
    CHECK(allocations_in(120) > 0);
    hits = 0;
    CHECK(allocations_in(30) == 0);
    CHECK(hits > 5);
    CHECK(client.agents().size() == 42);
    CHECK(match.world().agents[1].state() == AgentState::frozen);
}

}  // namespace
}  // namespace stockstill::test
