// The client's copy of the world: the manifest, doors, agents and events, played back at the drawn time.
#pragma once

#include <deque>
#include <map>

#include "clients/core/pose_holder.hpp"
#include "clients/core/track.hpp"
#include "protocol/messages/snapshot.hpp"

namespace stockstill::client {

/// Those that the game has yet to poll.
class EventQueue {
public:
    void push(Event event) {
        // Only a game that never polls gets here.
        if (events_.size() == 8 * max_agents) events_.pop_front();
        events_.push_back(std::move(event));
    }
    std::optional<Event> pop() {
        if (events_.empty()) return std::nullopt;
        Event event = std::move(events_.front());
        events_.pop_front();
        return event;
    }

private:
    std::deque<Event> events_;
};

class Replica {
public:
    explicit Replica(EventQueue& events) : events_(&events) {}

    /// False if it does not fit what is known, and so must not be acknowledged.
    bool take(messages::Snapshot& snapshot);
    /// True if a stalker has just come into view.
    bool draw(double tick, float frame_s, const Onlooker* onlooker);
    /// Delivers what is still due, and reports every agent gone.
    void abandon(Tick tick);

    const std::optional<Welcome>& welcome() const { return welcome_; }
    bool has_manifest() const;
    std::uint64_t newest_answer() const { return newest_answer_; }
    std::span<const DrawnAgent> agents() const { return drawn_; }
    std::span<const DrawnDoor> doors() const { return doors_; }
    std::span<const ArchetypeInfo> archetypes() const { return archetypes_; }
    /// This frame's; first, those that the server does not have him at.
    std::span<const Hold> holds() const { return holds_; }
    const Track* track_of(AgentId agent) const;

private:
    struct Follower {
        Tick since_tick = 0;
        Track track;
        PoseHolder holder;
    };

    // replica_notices.cpp
    void take_notice(messages::NumberedNotice& numbered);
    void apply_now(messages::Notice& notice);
    void release_notices(double tick);
    void move_doors(double tick);

    // replica.cpp
    std::size_t place_of(std::uint16_t slot) const;
    void take_agent(Tick tick, const messages::PackedMotion& motion, const Posture& posture,
                    const messages::StatusUpdate* update);
    bool introduce(Tick tick, const messages::StatusUpdate& update);
    void see_off(const Event& gone);

    EventQueue* events_;
    std::optional<Welcome> welcome_;
    std::vector<ArchetypeInfo> archetypes_;
    std::vector<DrawnDoor> doors_;
    std::vector<DoorIndex> moving_doors_;

    std::uint64_t next_notice_ = 1;
    std::uint64_t newest_answer_ = 0;
    std::map<std::uint64_t, messages::Notice> early_notices_;
    std::deque<std::variant<Event, DoorMotion>> scheduled_;

    // Three lists in step, by slot.
    std::vector<std::uint16_t> slots_;
    std::vector<Follower> followers_;
    std::vector<DrawnAgent> drawn_;

    std::deque<std::pair<AgentId, Tick>> departed_;  // so that a late snapshot does not bring one back
    std::vector<Hold> holds_;
};

/// A snapshot this much older than the newest is dropped, so nothing need be remembered for longer.
constexpr double oldest_snapshot_s = 2;

}  // namespace stockstill::client
