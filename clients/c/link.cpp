#include "clients/c/link.hpp"

#include <algorithm>

#include "clients/c/sized.hpp"
#include "protocol/netcode/constants.hpp"

namespace stockstill::c_api {
namespace {

/// Like a socket's buffer, the queue loses what does not fit.
constexpr std::size_t max_queued_datagrams = 1024;

static_assert(netcode::max_datagram_bytes <= STOCKSTILL_DATAGRAM_BYTES);

}  // namespace

Link::Link(stockstill_transport transport, std::string& trouble)
    : is_own_(transport == STOCKSTILL_TRANSPORT_OWN), trouble_(trouble) {}

void Link::send(const netcode::Peer& to, ByteView datagram) {
    if (to.remote != server_) {
        server_ = to.remote;
        server_text_ = netcode::to_string(server_);
        close();
    }
    if (is_own_) return queue(datagram);
    if (!socket_) {
        Result<std::unique_ptr<client::UdpSocket>> opened = client::UdpSocket::open(server_);
        if (!opened) {
            trouble_ = opened.error().message;
            return;
        }
        socket_ = std::move(*opened);
    }
    socket_->send(datagram);
}

std::optional<ByteView> Link::receive() {
    return socket_ ? socket_->receive(arrival_) : std::nullopt;
}

const stockstill_datagram* Link::take() {
    return taken_ < outbox_.size() ? &outbox_[taken_++] : nullptr;
}

void Link::queue(ByteView datagram) {
    outbox_.erase(outbox_.begin(), outbox_.begin() + static_cast<std::ptrdiff_t>(taken_));
    taken_ = 0;
    if (outbox_.size() == max_queued_datagrams) return;
    stockstill_datagram& queued = outbox_.emplace_back();
    queued.length = static_cast<std::uint32_t>(datagram.size());
    write_text(server_text_, queued.address);
    // GCC 12's std::ranges::copy would go byte by byte.
    std::copy_n(datagram.data(), datagram.size(), queued.bytes);
}

}  // namespace stockstill::c_api
