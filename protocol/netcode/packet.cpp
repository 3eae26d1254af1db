#include "protocol/netcode/packet.hpp"

#include <algorithm>
#include <bit>

#include "protocol/netcode/crypto.hpp"
#include "protocol/netcode/wire.hpp"

namespace stockstill::netcode {
namespace {

bool body_fits(PacketType type, std::size_t size) {
    switch (type) {
        case PacketType::denied:
        case PacketType::disconnect: return size == 0;
        case PacketType::challenge:
        case PacketType::response: return size == Challenge().size();
        case PacketType::keep_alive: return size == KeepAlive().size();
        case PacketType::payload: return fits_payload(size);
        default: return false;
    }
}

auto packet_associated_data(std::uint8_t prefix) {
    std::array<std::uint8_t, version_info.size() + 9> data{};
    WireWriter(data).put(version_info).put(protocol_id).put(prefix);
    return data;
}

}  // namespace

std::optional<SealedPacket> parse_packet(ByteView datagram) {
    WireReader reader(datagram);
    const auto prefix = reader.take<std::uint8_t>();
    const auto type = static_cast<PacketType>(prefix & 0xFU);
    const std::size_t sequence_bytes = prefix >> 4U;
    const std::size_t overhead = 1 + sequence_bytes + mac_bytes;
    if (sequence_bytes < 1 || sequence_bytes > 8 || datagram.size() < overhead) return std::nullopt;
    if (!body_fits(type, datagram.size() - overhead)) return std::nullopt;
    const auto sequence = reader.take<std::uint64_t>(sequence_bytes);
    return SealedPacket{type, prefix, sequence, reader.rest()};
}

std::optional<ByteView> unseal_packet(const Key& key, const SealedPacket& packet, PacketBody& storage) {
    if (!unseal(key, packet.sequence, packet_associated_data(packet.prefix), packet.sealed, storage.bytes.data())) {
        return std::nullopt;
    }
    return ByteView(storage.bytes).first(packet.sealed.size() - mac_bytes);
}

ByteView seal_packet(const Key& key, PacketType type, std::uint64_t sequence, ByteView body, PacketBuffer& storage) {
    const auto sequence_bytes = std::max<std::size_t>(1, (std::bit_width(sequence) + 7) / 8);
    const auto prefix = static_cast<std::uint8_t>(sequence_bytes << 4U | static_cast<std::size_t>(type));
    const std::size_t header_bytes = WireWriter(storage).put(prefix).put(sequence, sequence_bytes).size();
    seal(key, sequence, packet_associated_data(prefix), body, &storage[header_bytes]);
    return ByteView(storage).first(header_bytes + body.size() + mac_bytes);
}

}  // namespace stockstill::netcode
