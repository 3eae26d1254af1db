#include "protocol/netcode/token_layout.hpp"

#include <algorithm>

#include "protocol/netcode/wire.hpp"

namespace stockstill::netcode {
namespace {

using PlainToken = std::array<std::uint8_t, SealedToken().bytes.size() - mac_bytes>;

/// Where byte `index` of an address is on the wire: IPv6 goes as eight little-endian groups.
std::size_t wire_order(const Address& address, std::size_t index) {
    return address.family == Address::Family::ipv6 ? index ^ 1U : index;
}

std::size_t host_bytes(const Address& address) {
    return address.family == Address::Family::ipv6 ? 16 : 4;
}

void write_terms(WireWriter& writer, const Terms& terms) {
    writer.put(static_cast<std::uint32_t>(terms.timeout_s)).put(terms.server_count);
    for (const Address& server : std::span(terms.servers).first(terms.server_count)) {
        writer.put(static_cast<std::uint8_t>(server.family));
        for (std::size_t at = 0; at < host_bytes(server); ++at) writer.put(server.bytes[wire_order(server, at)]);
        writer.put(server.port);
    }
    writer.put(terms.client_to_server).put(terms.server_to_client);
}

bool read_terms(WireReader& reader, Terms& terms) {
    terms.timeout_s = static_cast<std::int32_t>(reader.take<std::uint32_t>());
    terms.server_count = reader.take<std::uint32_t>();
    if (terms.server_count == 0 || terms.server_count > max_token_servers) return false;
    for (Address& server : std::span(terms.servers).first(terms.server_count)) {
        server.family = Address::Family{reader.take<std::uint8_t>()};
        if (server.family != Address::Family::ipv4 && server.family != Address::Family::ipv6) return false;
        for (std::size_t at = 0; at < host_bytes(server); ++at) {
            server.bytes[wire_order(server, at)] = reader.take<std::uint8_t>();
        }
        server.port = reader.take<std::uint16_t>();
    }
    reader.take(terms.client_to_server);
    reader.take(terms.server_to_client);
    return true;
}

auto token_associated_data(const SealedToken& sealed) {
    std::array<std::uint8_t, version_info.size() + 16> data{};
    WireWriter(data).put(version_info).put(sealed.protocol).put(sealed.expiry_unix_s);
    return data;
}

bool read_version(WireReader& reader) {
    return std::ranges::equal(reader.take_view(version_info.size()), version_info);
}

void write_sealed(WireWriter& writer, const SealedToken& sealed) {
    writer.put(sealed.expiry_unix_s).put(sealed.nonce).put(sealed.bytes);
}

void read_sealed(WireReader& reader, SealedToken& sealed) {
    sealed.expiry_unix_s = reader.take<std::uint64_t>();
    reader.take(sealed.nonce);
    reader.take(sealed.bytes);
}

}  // namespace

Bytes write_token(const Key& key, const PrivateToken& secret, std::uint64_t created_unix_s,
                  std::uint64_t expiry_unix_s) {
    PlainToken plain{};
    WireWriter inner(plain);
    write_terms(inner.put(secret.client_id), secret.terms);
    inner.put(secret.user_data);

    SealedToken sealed{.expiry_unix_s = expiry_unix_s};
    fill_random(sealed.nonce);
    seal(key, sealed.nonce, token_associated_data(sealed), plain, sealed.bytes.data());

    Bytes token(token_bytes);
    WireWriter outer(token);
    outer.put(version_info).put(sealed.protocol).put(created_unix_s);
    write_sealed(outer, sealed);
    write_terms(outer, secret.terms);
    return token;
}

std::optional<ConnectToken> read_token(ByteView bytes) {
    WireReader reader(bytes);
    if (bytes.size() != token_bytes || !read_version(reader)) return std::nullopt;
    ConnectToken token;
    token.sealed.protocol = reader.take<std::uint64_t>();
    token.created_unix_s = reader.take<std::uint64_t>();
    read_sealed(reader, token.sealed);
    if (!read_terms(reader, token.terms) || token.created_unix_s > token.sealed.expiry_unix_s) return std::nullopt;
    return token;
}

std::optional<PrivateToken> unseal_token(const Key& key, const SealedToken& sealed) {
    PlainToken plain{};
    if (!unseal(key, sealed.nonce, token_associated_data(sealed), sealed.bytes, plain.data())) return std::nullopt;
    WireReader reader(plain);
    PrivateToken secret{.client_id = reader.take<std::uint64_t>()};
    if (!read_terms(reader, secret.terms)) return std::nullopt;
    reader.take(secret.user_data);
    return secret;
}

RequestPacket write_request(const SealedToken& sealed) {
    RequestPacket packet{};
    WireWriter writer(packet);
    writer.put(std::uint8_t{0}).put(version_info).put(sealed.protocol);
    write_sealed(writer, sealed);
    return packet;
}

std::optional<SealedToken> read_request(ByteView datagram) {
    WireReader reader(datagram);
    if (datagram.size() != RequestPacket().size() || reader.take<std::uint8_t>() != 0 || !read_version(reader)) {
        return std::nullopt;
    }
    SealedToken sealed{.protocol = reader.take<std::uint64_t>()};
    read_sealed(reader, sealed);
    return sealed;
}

}  // namespace stockstill::netcode
