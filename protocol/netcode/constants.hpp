// The numbers that both ends of a netcode 1.02 connection rely on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace stockstill::netcode {

constexpr std::array<std::uint8_t, 13> version_info{'N', 'E', 'T', 'C', 'O', 'D', 'E', ' ', '1', '.', '0', '2', '\0'};

/// "STOKSTIL" on the wire. It is the same in every release, so that a client of another version still completes the
/// handshake and can be told why it may not play.
constexpr std::uint64_t protocol_id = 0x4C49'5453'4B4F'5453;

constexpr std::size_t mac_bytes = 16;
constexpr std::size_t max_payload_bytes = 1200;
constexpr std::size_t max_datagram_bytes = 1 + 8 + max_payload_bytes + mac_bytes;
constexpr std::size_t token_bytes = 2048;
constexpr std::size_t max_token_servers = 32;
constexpr std::uint32_t default_token_lifetime_s = 30;

/// Handshake packets repeat this often, and a connection with nothing to say sends a keep-alive this often.
constexpr double resend_interval_s = 0.1;
/// A disconnect is never acknowledged, so it is sent this many times.
constexpr int disconnect_repeats = 10;

}  // namespace stockstill::netcode
