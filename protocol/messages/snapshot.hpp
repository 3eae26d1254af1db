// The one message that the server sends: the tick, some agents, and notices that repeat until acknowledged.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "protocol/base/event.hpp"
#include "protocol/base/manifest.hpp"
#include "protocol/messages/envelope.hpp"
#include "protocol/messages/packing.hpp"

namespace stockstill::messages {

/// How far past the first one that is missing a client must be ready to keep notices.
constexpr std::size_t notice_window = 4096;

/// What a status may add to a snapshot, besides a name.
constexpr std::size_t most_status_bytes = 148;
/// And what a link may add to that, besides its name.
constexpr std::size_t most_link_bytes = 80;

/// Empty for a kind that only a later version knows.
using Notice = std::variant<std::monostate, Welcome, ArchetypeInfo, DoorInfo, DoorMotion, Event, LevelProblem>;

struct SnapshotHeader {
    std::uint64_t sequence = 0;
    Tick tick = 0;
    std::uint32_t round = 0;
    Tick round_ticks = 0;
    bool is_paused = false;
    std::uint64_t newest_input = 0;
    double echo_sent_s = 0;
    float echo_held_s = 0;
    std::uint64_t commands_taken = 0;
    Vitals vitals;
    std::uint32_t level_round = 0;  // see Welcome

    bool operator==(const SnapshotHeader&) const = default;
};

/// Who an agent is, for a client that may not know yet.
struct Introduction {
    std::string name;
    std::uint16_t archetype = 0;
    Tick since_tick = 0;  // when he came into that client's interest

    bool operator==(const Introduction&) const = default;
};

struct StatusUpdate {
    AgentId agent = AgentId::none;
    Status status;
    std::optional<Introduction> introduction;
    std::uint16_t shared_delay_ms = 0;
    std::optional<LinkInfo> link;  // the one that the status names; without it, none is sent

    bool operator==(const StatusUpdate&) const = default;
};

struct NumberedNotice {
    std::uint64_t number = 0;
    Notice notice;
};

struct Snapshot {
    SnapshotHeader header;
    std::vector<PackedMotion> motions;
    std::vector<PackedPosture> postures;  // of some of those agents, in the same order
    std::vector<StatusUpdate> statuses;   // likewise
    std::vector<NumberedNotice> notices;
};

/// Fills one message at a time. An `add` that would not fit returns false and changes nothing.
class SnapshotWriter {
public:
    SnapshotWriter();
    ~SnapshotWriter();

    /// For a client of that revision.
    void begin(const SnapshotHeader& header, std::uint8_t revision = 0);
    bool add(std::uint64_t number, const Notice& notice);
    bool add(const PackedMotion& motion, const PackedPosture* posture, const StatusUpdate* status);
    /// What the last status to be added took, without the motion and posture that went with it.
    std::size_t last_status_bytes() const { return last_status_bytes_; }
    /// At least what it would come to now, and not much more.
    std::size_t size() const { return size_ + brief_bytes_; }
    /// Valid until the next `begin`.
    ByteView finish();

private:
    template <typename... Parts>
    bool add_to_brief(std::size_t other_bytes, const Parts&... parts);

    struct Buffers;
    std::unique_ptr<Buffers> buffers_;
    SnapshotHeader header_;
    std::vector<PackedMotion> motions_;
    std::vector<PackedPosture> postures_;
    std::size_t last_status_bytes_ = 0;
    bool is_brief_ = false;
    std::size_t size_ = 0;  // of all but the brief
    std::size_t brief_bytes_ = 0;
};

/// False if it is malformed.
bool decode(ByteView bytes, Snapshot& snapshot);

}  // namespace stockstill::messages
