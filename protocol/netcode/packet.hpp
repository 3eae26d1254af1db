// The encrypted packets: a prefix byte, a sequence number, and a sealed body.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "protocol/base/bytes.hpp"
#include "protocol/netcode/constants.hpp"
#include "protocol/netcode/key.hpp"

namespace stockstill::netcode {

enum class PacketType : std::uint8_t { request, denied, challenge, response, keep_alive, payload, disconnect };

/// The body of a challenge and of its response: a sequence number and a token that only the server can read.
using Challenge = std::array<std::uint8_t, 8 + 300>;
/// The body of a keep-alive: the client's slot and the number of slots.
using KeepAlive = std::array<std::uint8_t, 8>;

/// A packet of the right shape for its type. Nothing in it can be believed until it has been unsealed.
struct SealedPacket {
    PacketType type = PacketType::request;
    std::uint8_t prefix = 0;
    std::uint64_t sequence = 0;
    ByteView sealed;
};

/// Aligned, so that messages can be read in place.
struct alignas(8) PacketBody {
    std::array<std::uint8_t, max_payload_bytes> bytes;
};

using PacketBuffer = std::array<std::uint8_t, max_datagram_bytes>;

std::optional<SealedPacket> parse_packet(ByteView datagram);
/// The body, in `storage`; nothing, if the packet was not sealed with this key or was altered.
std::optional<ByteView> unseal_packet(const Key& key, const SealedPacket& packet, PacketBody& storage);
/// The datagram, in `storage`. The body is at most `max_payload_bytes`, and a key never sees a sequence number twice.
ByteView seal_packet(const Key& key, PacketType type, std::uint64_t sequence, ByteView body, PacketBuffer& storage);

/// Whether the type belongs to an established connection, and so passes through its replay window.
constexpr bool follows_handshake(PacketType type) {
    return type >= PacketType::keep_alive;
}

constexpr bool fits_payload(std::size_t size) {
    return size >= 1 && size <= max_payload_bytes;
}

}  // namespace stockstill::netcode
