// A connection's life, from the handshake to its end.
#include <numeric>

#include "tests/support/catch.hpp"
#include "tests/unit/netcode/rig.hpp"

namespace stockstill::netcode::test {

TEST_CASE("a client connects with its token's identity, and payloads pass both ways") {
    Rig rig;
    TokenRequest request = rig.request();
    request.identity = {Role::host, 42};
    Caller& caller = rig.join(rig.token(request));
    REQUIRE(caller.client.state() == ClientState::connected);
    REQUIRE(rig.arrivals.size() == 1);
    CHECK(rig.arrivals[0].kind == Arrival::Kind::connected);
    CHECK(rig.server.identity(0) == request.identity);

    Bytes payload(GENERATE(std::size_t{1}, max_payload_bytes));
    std::iota(payload.begin(), payload.end(), 1);
    caller.client.send(payload, 0);
    const Arrival arrival = rig.deliver(caller, caller.outbox.take_last());
    CHECK(std::ranges::equal(arrival.payload, payload));
    CHECK(reinterpret_cast<std::uintptr_t>(arrival.payload.data()) % 8 == 0);
    rig.server.send(arrival.slot, arrival.payload, rig.now());
    CHECK(rig.outbox.sent.at(0).to.local == rig.address);
    rig.exchange(caller);
    CHECK(caller.payloads == std::vector<Bytes>{payload});
}

TEST_CASE("an empty or oversized payload is not sent") {
    Rig rig;
    Caller& caller = rig.join(rig.token());
    const Bytes payload(GENERATE(std::size_t{0}, max_payload_bytes + 1));
    caller.client.send(payload, 0);
    rig.server.send(0, payload, rig.now());
    CHECK(caller.outbox.sent.empty());
    CHECK(rig.outbox.sent.empty());
}

TEST_CASE("the handshake survives the loss of any one of its packets") {
    const int lost = GENERATE(0, 1, 2, 3);
    Rig rig;
    Caller& caller = rig.call(rig.token());
    if (lost >= 2) rig.exchange(caller);
    if (lost % 2 == 1) rig.deliver(caller, caller.outbox.take_last());
    caller.outbox.take();
    rig.outbox.take();
    rig.run(1);
    CHECK(caller.client.state() == ClientState::connected);
    CHECK(rig.server.counters().connects == 1);
}

TEST_CASE("the first payload arrives even if the keep-alive that ends the handshake was lost") {
    Rig rig;
    Caller& caller = rig.call(rig.token());
    rig.exchange(caller);
    rig.deliver(caller, caller.outbox.take_last());
    rig.outbox.take();
    rig.server.send(0, Bytes{1}, rig.now());
    rig.exchange(caller);
    CHECK(caller.payloads.size() == 1);
}

TEST_CASE("keep-alives hold a quiet connection, and silence ends it at both ends") {
    Rig rig;
    const Caller& caller = rig.join(rig.token());
    rig.run(60);
    rig.run(4.5, false);
    CHECK(caller.client.state() == ClientState::connected);
    CHECK(rig.timed_out.empty());
    rig.run(1, false);
    CHECK(caller.client.state() == ClientState::timed_out);
    CHECK(rig.timed_out == std::vector<Slot>{0});
}

TEST_CASE("a negative time-out never ends a connection") {
    Rig rig;
    TokenRequest request = rig.request();
    request.timeout_s = -1;
    const Caller& caller = rig.join(rig.token(request));
    rig.run(100, false);
    CHECK(caller.client.state() == ClientState::connected);
    CHECK(rig.server.is_connected(0));
}

TEST_CASE("either end can say goodbye, and the slot is used again") {
    Rig rig;
    Caller& caller = rig.join(rig.token());
    if (GENERATE(true, false)) {
        caller.client.disconnect(0);
        rig.exchange(caller);
        CHECK(rig.arrivals.size() == 2);
        CHECK(rig.arrivals.back().kind == Arrival::Kind::disconnected);
    } else {
        rig.server.disconnect(0, rig.now());
        rig.exchange(caller);
    }
    CHECK(caller.client.state() == ClientState::disconnected);
    CHECK(rig.server.connected_count() == 0);
    caller.client.connect(rig.token(), 0);
    rig.run(1);
    CHECK(rig.server.is_connected(0));
}

TEST_CASE("a client moves on to its token's next server") {
    Rig rig;
    TokenRequest request = rig.request();
    request.servers = {at("[::9]:9"), rig.address};
    const Caller& caller = rig.call(rig.token(request));
    rig.run(6);
    CHECK(caller.client.state() == ClientState::connected);
    CHECK(caller.client.server() == rig.address);
}

TEST_CASE("a client says why it could not connect") {
    Rig rig;
    TokenRequest request = rig.request();
    Caller& unanswered = rig.call(rig.token());
    Caller& half_way = rig.call(rig.token());
    rig.exchange(half_way);
    request.lifetime_s = 2;
    Caller& expired = rig.call(rig.token(request));
    rig.run(6, false);
    CHECK(unanswered.client.state() == ClientState::request_timed_out);
    CHECK(half_way.client.state() == ClientState::response_timed_out);
    CHECK(expired.client.state() == ClientState::token_expired);

    Bytes damaged = rig.token();
    damaged[GENERATE(0, 13, 28, 1092, 1093)] ^= 0x40U;  // version, protocol, creation, address count, address type
    CHECK(rig.call(damaged).client.state() == ClientState::token_invalid);
    CHECK(rig.call({}).client.state() == ClientState::token_invalid);
}

TEST_CASE("the server never uses a nonce twice with one key") {
    Rig rig;
    Caller& caller = rig.call(rig.token());
    const Bytes request = caller.outbox.take_last();
    rig.deliver(caller, request);
    rig.deliver(caller, request);
    caller.client.receive(rig.address, rig.outbox.sent.at(0).bytes, 0);
    rig.deliver(caller, caller.outbox.take_last());
    rig.server.send(0, Bytes{1}, rig.now());
    std::vector<std::uint64_t> sequences;
    sequences.reserve(rig.outbox.sent.size());
    for (const auto& sent : rig.outbox.sent) sequences.push_back(parse_packet(sent.bytes)->sequence);
    constexpr std::uint64_t upper_half = std::uint64_t{1} << 63U;
    CHECK(sequences == std::vector<std::uint64_t>{upper_half, upper_half + 1, 0, 1, 2});
}

TEST_CASE("two thousand clients each get their own slot and their own payloads") {
    ServerConfig config = Rig::defaults();
    config.max_clients = 2000;
    Rig rig(config);
    for (Slot slot = 0; slot < config.max_clients; ++slot) rig.join(rig.token());
    const auto payload_for = [](Slot slot) { return Bytes{std::uint8_t(slot), std::uint8_t(slot >> 8U)}; };
    for (Slot slot = 0; slot < config.max_clients; ++slot) rig.server.send(slot, payload_for(slot), rig.now());
    rig.exchange(*rig.callers[0]);
    for (Slot slot = 0; slot < config.max_clients; ++slot) {
        REQUIRE(rig.callers[slot]->payloads == std::vector<Bytes>{payload_for(slot)});
    }
}

}  // namespace stockstill::netcode::test
