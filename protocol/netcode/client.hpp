// The client's end of netcode 1.02: datagrams and the time go in, payloads come out.
#pragma once

#include <cstdint>

#include "protocol/netcode/address.hpp"
#include "protocol/netcode/packet.hpp"
#include "protocol/netcode/replay_window.hpp"
#include "protocol/netcode/token_layout.hpp"

namespace stockstill::netcode {

enum class ClientState : std::uint8_t {
    disconnected,  // at first, and after either end has said goodbye
    requesting,
    responding,
    connected,
    token_expired,
    token_invalid,
    timed_out,
    request_timed_out,  // nobody there, or a server that refuses the token: it does so in silence
    response_timed_out,
    denied,  // the server is full
};

class Client {
public:
    explicit Client(DatagramSink& sink, std::uint64_t first_sequence = 0);

    /// Ends any connection and calls the token's first server. False, and `token_invalid`, if it is not a token of
    /// ours.
    bool connect(ByteView token, double now_s);
    /// The payload, if the datagram held one: 8-byte aligned, and valid until the next call to `receive`.
    ByteView receive(const Address& from, ByteView datagram, double now_s);
    /// Repeats the handshake, sends keep-alives and notices silence. Call it after receiving, at least ten times a
    /// second.
    void update(double now_s);
    /// Does nothing unless connected, or if the payload is empty or over `max_payload_bytes`.
    void send(ByteView payload, double now_s);
    void disconnect(double now_s);

    ClientState state() const { return state_; }
    /// The one being called or connected to.
    const Address& server() const { return token_.terms.servers[server_index_]; }

private:
    bool is_connecting() const { return state_ == ClientState::requesting || state_ == ClientState::responding; }
    bool expects(PacketType type) const;
    void call_server(std::uint32_t index, double now_s);
    void try_next_server(ClientState failure, double now_s);
    void enter(ClientState state, double now_s);
    void send_for_state(double now_s);
    void send_packet(PacketType type, ByteView body, double now_s);

    DatagramSink& sink_;
    ClientState state_ = ClientState::disconnected;
    ConnectToken token_;
    std::uint32_t server_index_ = 0;
    /// Never starts again: a token's servers share its keys, and a caller may present a token twice.
    std::uint64_t next_sequence_;
    double token_deadline_s_ = 0;
    double last_received_s_ = 0;
    double last_sent_s_ = 0;
    Challenge challenge_{};
    ReplayWindow window_;
    PacketBody body_{};
};

}  // namespace stockstill::netcode
