#include "protocol/netcode/client.hpp"

#include <algorithm>

namespace stockstill::netcode {

Client::Client(DatagramSink& sink, std::uint64_t first_sequence) : sink_(sink), next_sequence_(first_sequence) {
    start_crypto();
}

bool Client::connect(ByteView token, double now_s) {
    disconnect(now_s);
    const std::optional<ConnectToken> read = read_token(token);
    if (!read || read->sealed.protocol != protocol_id) {
        state_ = ClientState::token_invalid;
        return false;
    }
    token_ = *read;
    // The lifetime is counted from now, since a player's wall clock may be far from the issuer's.
    token_deadline_s_ = now_s + static_cast<double>(token_.sealed.expiry_unix_s - token_.created_unix_s);
    call_server(0, now_s);
    return true;
}

ByteView Client::receive(const Address& from, ByteView datagram, double now_s) {
    const std::optional<SealedPacket> packet = parse_packet(datagram);
    if (!packet || from != server() || !expects(packet->type)) return {};
    if (follows_handshake(packet->type) && !window_.is_fresh(packet->sequence)) return {};
    const std::optional<ByteView> body = unseal_packet(token_.terms.server_to_client, *packet, body_);
    if (!body) return {};
    if (follows_handshake(packet->type)) window_.note(packet->sequence);
    last_received_s_ = now_s;

    switch (packet->type) {
        case PacketType::payload: return *body;
        case PacketType::denied: try_next_server(ClientState::denied, now_s); break;
        case PacketType::disconnect: state_ = ClientState::disconnected; break;
        case PacketType::challenge:
            std::ranges::copy(*body, challenge_.begin());
            enter(ClientState::responding, now_s);
            break;
        default:
            if (state_ == ClientState::responding) enter(ClientState::connected, now_s);
    }
    return {};
}

void Client::update(double now_s) {
    if (!is_connecting() && state_ != ClientState::connected) return;
    const bool silent = token_.terms.timeout_s > 0 && now_s - last_received_s_ > token_.terms.timeout_s;
    if (is_connecting() && now_s >= token_deadline_s_) {
        state_ = ClientState::token_expired;
    } else if (silent && state_ == ClientState::connected) {
        state_ = ClientState::timed_out;
    } else if (silent) {
        const bool requesting = state_ == ClientState::requesting;
        try_next_server(requesting ? ClientState::request_timed_out : ClientState::response_timed_out, now_s);
    } else if (now_s - last_sent_s_ >= resend_interval_s) {
        send_for_state(now_s);
    }
}

void Client::send(ByteView payload, double now_s) {
    if (state_ != ClientState::connected || !fits_payload(payload.size())) return;
    send_packet(PacketType::payload, payload, now_s);
}

void Client::disconnect(double now_s) {
    // A server that has the response has already given out a slot.
    if (state_ == ClientState::connected || state_ == ClientState::responding) {
        for (int repeat = 0; repeat < disconnect_repeats; ++repeat) send_packet(PacketType::disconnect, {}, now_s);
    }
    state_ = ClientState::disconnected;
}

bool Client::expects(PacketType type) const {
    switch (type) {
        case PacketType::denied: return is_connecting();
        case PacketType::challenge: return state_ == ClientState::requesting;
        case PacketType::keep_alive: return state_ == ClientState::responding || state_ == ClientState::connected;
        case PacketType::payload:
        case PacketType::disconnect: return state_ == ClientState::connected;
        default: return false;
    }
}

void Client::call_server(std::uint32_t index, double now_s) {
    server_index_ = index;
    window_ = {};
    enter(ClientState::requesting, now_s);
}

void Client::try_next_server(ClientState failure, double now_s) {
    if (server_index_ + 1 < token_.terms.server_count) {
        call_server(server_index_ + 1, now_s);
    } else {
        state_ = failure;
    }
}

void Client::enter(ClientState state, double now_s) {
    state_ = state;
    last_received_s_ = now_s;
    send_for_state(now_s);
}

void Client::send_for_state(double now_s) {
    if (state_ == ClientState::requesting) {
        last_sent_s_ = now_s;
        sink_.send({.remote = server()}, write_request(token_.sealed));
    } else if (state_ == ClientState::responding) {
        send_packet(PacketType::response, challenge_, now_s);
    } else {
        send_packet(PacketType::keep_alive, KeepAlive{}, now_s);
    }
}

void Client::send_packet(PacketType type, ByteView body, double now_s) {
    last_sent_s_ = now_s;
    PacketBuffer buffer;
    sink_.send({.remote = server()}, seal_packet(token_.terms.client_to_server, type, next_sequence_++, body, buffer));
}

}  // namespace stockstill::netcode
