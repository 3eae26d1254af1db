// The brief form of a snapshot, which clients get from revision 1 on. A table spends more on saying where its fields
// are than on the fields, and a client gets thirty snapshots a second. Only the snapshot's codec includes this.
#pragma once

#include "protocol/messages/snapshot.hpp"

namespace stockstill::messages {

class BriefWriter {
public:
    void begin(const SnapshotHeader& header);
    /// Each of these adds nothing if that would take its size past `most_bytes`.
    bool add(std::uint64_t number, const Event& event, std::size_t most_bytes);
    bool add(std::uint64_t number, const DoorMotion& motion, std::size_t most_bytes);
    bool add(const PackedPosture* posture, const StatusUpdate* status, std::size_t most_bytes);
    std::size_t last_status_bytes() const { return last_status_bytes_; }
    ByteView bytes() const { return bytes_; }

private:
    template <typename Body>
    bool add_notice(std::uint64_t number, const Body& body, std::size_t most_bytes);
    bool keep_if_it_fits(std::size_t before, std::size_t most_bytes);

    Bytes bytes_;
    Tick now_ = 0;
    std::uint64_t last_notice_ = 0;
    std::size_t last_status_bytes_ = 0;
};

/// Reads the header, and appends to the postures, statuses and notices. False if it is malformed.
bool read_brief(ByteView bytes, Snapshot& snapshot);

}  // namespace stockstill::messages
