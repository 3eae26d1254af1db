// Where a client's datagrams go: out of a socket, or into a queue for the game's own transport.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <stockstill/client.h>

#include "clients/socket/udp_socket.hpp"

namespace stockstill::c_api {

class Link final : public netcode::DatagramSink {
public:
    /// A socket that cannot be opened is explained in `trouble`, and tried again with the next datagram.
    Link(stockstill_transport transport, std::string& trouble);

    void send(const netcode::Peer& to, ByteView datagram) override;
    /// The next that has come to the socket, valid until the next call. See UdpSocket::receive.
    std::optional<ByteView> receive();
    /// The next for the game to carry, valid until the next `send`.
    const stockstill_datagram* take();
    /// The next datagram opens a new socket, in case the machine's address has changed.
    void close() { socket_.reset(); }

    bool is_own() const { return is_own_; }
    /// The one last sent to, and so the only one that can be answering.
    const netcode::Address& server() const { return server_; }

private:
    void queue(ByteView datagram);

    bool is_own_;
    std::string& trouble_;
    netcode::Address server_;
    std::string server_text_;
    std::unique_ptr<client::UdpSocket> socket_;
    std::array<std::uint8_t, STOCKSTILL_DATAGRAM_BYTES> arrival_{};
    std::vector<stockstill_datagram> outbox_;
    std::size_t taken_ = 0;
};

}  // namespace stockstill::c_api
