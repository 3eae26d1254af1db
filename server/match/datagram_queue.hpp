// Datagrams that wait their turn in one flat store, so that queueing one costs a copy and no allocation.
#pragma once

#include <vector>

#include "protocol/netcode/address.hpp"

namespace stockstill::match {

template <typename Label>
class DatagramStore {
public:
    void add(const Label& label, ByteView datagram) {
        entries_.push_back({label, datagram.size()});
        bytes_.insert(bytes_.end(), datagram.begin(), datagram.end());
    }

    /// Calls `take(label, datagram)`, oldest first. It is then empty.
    template <typename Take>
    void drain(Take take) {
        ByteView rest = bytes_;
        for (const Entry& entry : entries_) {
            take(entry.label, rest.first(entry.size));
            rest = rest.subspan(entry.size);
        }
        entries_.clear();
        bytes_.clear();
    }

private:
    struct Entry {
        Label label;
        std::size_t size = 0;
    };

    std::vector<Entry> entries_;
    Bytes bytes_;
};

class DatagramQueue final : public netcode::DatagramSink {
public:
    void send(const netcode::Peer& to, ByteView datagram) override { store_.add(to, datagram); }

    void pass_on(netcode::DatagramSink& sink) {
        store_.drain([&](const netcode::Peer& to, ByteView datagram) { sink.send(to, datagram); });
    }

private:
    DatagramStore<netcode::Peer> store_;
};

}  // namespace stockstill::match
