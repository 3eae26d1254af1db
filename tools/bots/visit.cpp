#include "tools/bots/visit.hpp"

#include <algorithm>

namespace stockstill::bots {
namespace {

constexpr int most_datagrams_a_frame = 256;
constexpr double most_connecting_s = 30;

}  // namespace

Visit::Visit(Terrain& terrain, BotPart part, const simulate::LinkFaults& faults, std::uint64_t seed, Measures& measures)
    : measures_(measures),
      is_link_faulty_(faults.rtt_ms > 0 || faults.jitter_ms > 0 || faults.loss > 0 || faults.duplication > 0),
      uplink_(faults, seed + 1),
      downlink_(faults, seed + 2),
      bot_(*this, terrain, part, seed, measures.play),
      meter_(measures) {}

Result<> Visit::call(const netcode::Address& server, ByteView token, double now_s) {
    if (const Result<> opened = socket_.open(server); !opened) return opened.error();
    server_ = server;
    called_s_ = client_time_s_ = now_s;
    bot_.client().connect(token, now_s);
    return Done{};
}

void Visit::frame(double now_s) {
    for (int count = 0; count < most_datagrams_a_frame; ++count) {
        const std::optional<BotSocket::Datagram> datagram = socket_.receive();
        if (!datagram) break;
        const double arrived_s = std::max(now_s - datagram->waited_s, client_time_s_);
        if (is_link_faulty_) {
            downlink_.send(datagram->bytes, arrived_s);
        } else {
            take(datagram->bytes, arrived_s);
        }
    }
    downlink_.deliver(now_s, [&](ByteView datagram, double arrived_s) { take(datagram, std::min(arrived_s, now_s)); });
    client_time_s_ = now_s;
    bot_.frame(now_s);
    send_due(now_s);
    if (!is_online()) return;

    const client::Client& client = bot_.client();
    meter_.note_frame(client.statistics(), now_s);
    if (bot_.is_on_another_world()) measures_.is_on_another_world = true;
    if (has_connected_) return;
    has_connected_ = true;
    ++measures_.connections;
    measures_.connect_ms.add(1000 * (now_s - called_s_));
    measures_.nominal_tick_hz = client.welcome().tick_hz;
}

void Visit::send_due(double now_s) {
    uplink_.deliver(now_s, [this](ByteView datagram, double /*due_s*/) { send_now(datagram); });
}

void Visit::hang_up() {
    is_link_faulty_ = false;  // the socket is about to close, so the goodbye cannot wait
    bot_.client().disconnect(client_time_s_);
}

std::optional<std::string> Visit::failure(double now_s) const {
    const client::Client& client = bot_.client();
    if (client.connection() != Connection::disconnected) {
        if (has_connected_ || now_s - called_s_ < most_connecting_s) return std::nullopt;
        return "too_slow_to_connect";
    }
    if (client.disconnection() == Disconnection::no_answer && socket_.was_refused()) return "nothing_listening";
    return std::string(name_of(client.disconnection()));
}

void Visit::send(const netcode::Peer& /*to*/, ByteView datagram) {
    if (is_link_faulty_) {
        uplink_.send(datagram, client_time_s_);
    } else {
        send_now(datagram);
    }
}

void Visit::send_now(ByteView datagram) {
    if (!socket_.send(datagram)) ++measures_.send_failures;
}

void Visit::take(ByteView datagram, double arrived_s) {
    client_time_s_ = std::max(arrived_s, client_time_s_);
    bot_.client().receive(server_, datagram, client_time_s_);
    if (is_online()) meter_.note_arrival(bot_.client().statistics(), client_time_s_);
}

}  // namespace stockstill::bots
