// A UDP address, free of any socket library.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/base/bytes.hpp"
#include "protocol/base/result.hpp"

namespace stockstill::netcode {

struct Address {
    enum class Family : std::uint8_t { none, ipv4, ipv6 };

    Family family = Family::none;
    std::array<std::uint8_t, 16> bytes{};  // in network order; IPv4 uses the first four
    std::uint16_t port = 0;

    bool operator==(const Address&) const = default;
};

/// Reads "127.0.0.1:7717" or "[::1]:7717". No name is looked up, but "localhost" stands for 127.0.0.1.
Result<Address> parse_address(std::string_view text);
std::string to_string(const Address& address);
/// 127.0.0.0/8 or ::1.
bool is_loopback(const Address& address);
/// 0.0.0.0 or ::, which a socket binds to hear every local address.
bool is_wildcard(const Address& address);
/// Where this machine can call a socket that is bound to the address.
Address callable(const Address& bound);

/// The two ends of a datagram. A server bound to a wildcard must answer from the address that was called.
struct Peer {
    Address remote;
    Address local;  // none, where the socket has only one
};

/// Where datagrams leave: a socket, a simulated network, or a game's own transport.
class DatagramSink {
public:
    virtual ~DatagramSink() = default;
    virtual void send(const Peer& to, ByteView datagram) = 0;
};

}  // namespace stockstill::netcode
