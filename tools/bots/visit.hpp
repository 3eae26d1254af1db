// One bot's stay on a server, from its call to its goodbye: the bot, its socket, and the simulated link between them.
#pragma once

#include <optional>
#include <string>

#include "tools/bots/bot.hpp"
#include "tools/bots/bot_socket.hpp"
#include "tools/bots/meter.hpp"
#include "tools/simulate/link.hpp"

namespace stockstill::bots {

class Visit final : private netcode::DatagramSink {
public:
    Visit(Terrain& terrain, BotPart part, const simulate::LinkFaults& faults, std::uint64_t seed, Measures& measures);

    Result<> call(const netcode::Address& server, ByteView token, double now_s);
    /// Receives what has come, and plays a frame.
    void frame(double now_s);
    /// Sends what the link has delayed for long enough. It is called between frames too, to keep delays true.
    void send_due(double now_s);
    void hang_up();

    bool is_online() const { return bot_.client().connection() == Connection::connected; }
    bool has_connected() const { return has_connected_; }
    /// Why it is over, if it is.
    std::optional<std::string> failure(double now_s) const;

private:
    void send(const netcode::Peer& to, ByteView datagram) override;
    void send_now(ByteView datagram);
    void take(ByteView datagram, double arrived_s);

    Measures& measures_;
    BotSocket socket_;
    netcode::Address server_;
    bool is_link_faulty_;
    simulate::Link uplink_;
    simulate::Link downlink_;
    Bot bot_;
    Meter meter_;
    double called_s_ = 0;
    double client_time_s_ = 0;  // the latest that the client has been told
    bool has_connected_ = false;
};

}  // namespace stockstill::bots
