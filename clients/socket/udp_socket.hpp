// The client's only dealings with the operating system's network: BSD sockets, or Winsock.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "protocol/netcode/address.hpp"

namespace stockstill::client {

/// Never waits, and hears only its one server.
class UdpSocket {
public:
    static Result<std::unique_ptr<UdpSocket>> open(const netcode::Address& server);
    virtual ~UdpSocket() = default;

    /// What cannot be sent now is lost, like any other datagram.
    virtual void send(ByteView datagram) = 0;
    /// Nothing once none is waiting. An empty one stands for news that an earlier datagram did not arrive.
    virtual std::optional<ByteView> receive(std::span<std::uint8_t> buffer) = 0;
    /// The system's own name for it.
    virtual std::intptr_t descriptor() const = 0;
};

/// Waits for the name service. IPv4 is preferred, since that is where a server listens by default.
std::optional<netcode::Address> look_up(const std::string& host, std::uint16_t port);

}  // namespace stockstill::client
