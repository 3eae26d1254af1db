// What a client has to tell the server, kept and repeated until the server has it.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>

#include "protocol/messages/input.hpp"
#include "protocol/messages/sequence_log.hpp"
#include "protocol/messages/snapshot.hpp"

namespace stockstill::client {

class Outbox {
public:
    /// One of our own player's frames. A glance is one in which a stalker came into view; it is repeated for longer.
    void record(PlayerState state, std::span<const Hold> holds, bool is_glance);
    /// A host's player. Only the newest between two sends is kept.
    bool record_hosted(PlayerId player, const PlayerPose& pose, float age_s);
    /// Turns the ages of those recorded since the last frame into times.
    void date_hosted(double server_time_s);
    std::optional<std::uint64_t> queue(Command command, std::uint32_t round);

    void acknowledge(const messages::SnapshotHeader& header);
    void forget_states();

    void send(std::uint32_t round, double now_s, const messages::SequenceLog& received,
              const std::function<void(ByteView)>& transmit);

    std::uint64_t newest_command() const { return first_command_ + commands_.size() - 1; }

private:
    struct OwnFrame {
        PlayerState state;
        std::vector<Hold> holds;
        bool is_glance = false;
        std::uint64_t first_input = UINT64_MAX;  // that carried it
    };
    struct HostedPlayer {
        PlayerState state;
        int copies_left = 0;
        std::optional<float> age_s;  // until it is dated
    };

    void write_acknowledgements(const messages::SequenceLog& received);
    void write_own_states();
    void write_holds(const OwnFrame& frame, std::size_t index);
    bool overflows() const;
    void flush(const std::function<void(ByteView)>& transmit);

    std::vector<OwnFrame> frames_;  // oldest first
    std::map<PlayerId, HostedPlayer> hosted_;
    std::uint32_t last_state_ = 0;
    std::deque<messages::RoundCommand> commands_;
    std::uint64_t first_command_ = 1;
    messages::Input input_;
    messages::InputWriter writer_;
};

}  // namespace stockstill::client
