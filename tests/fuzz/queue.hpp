// Holds datagrams until a target chooses to deliver them.
#pragma once

#include <utility>
#include <vector>

#include "protocol/netcode/address.hpp"

namespace stockstill::fuzz {

class Queue : public netcode::DatagramSink {
public:
    struct Sent {
        netcode::Address to;
        Bytes bytes;
    };

    void send(const netcode::Peer& to, ByteView datagram) override {
        sent_.push_back({to.remote, {datagram.begin(), datagram.end()}});
    }
    std::vector<Sent> take() { return std::exchange(sent_, {}); }

private:
    std::vector<Sent> sent_;
};

}  // namespace stockstill::fuzz
