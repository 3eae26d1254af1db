// A real match and real bots, with encryption, joined through memory in place of a network.
#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "server/match/datagram_queue.hpp"
#include "server/match/match.hpp"
#include "tools/bots/bot.hpp"

namespace stockstill::bench {

/// A tick is `play`, `receive`, `tick`: the first is all the clients' work, and the other two are all the server's.
class Arena : private netcode::DatagramSink {
public:
    Arena(const std::shared_ptr<const level::Level>& level, std::size_t players, std::uint64_t seed,
          sim::TaskRunner* runner = nullptr);
    ~Arena() override;

    /// Hands the bots the last tick's snapshots and runs a frame of each, spread over the coming tick.
    void play();
    void receive();
    void tick(sim::StageObserver* observer = nullptr);

    const match::Match& match() const { return match_; }
    std::size_t player_count() const { return seats_.size(); }
    const bots::Bot& bot(std::size_t player) const;
    void draw_every_frame(std::size_t player);
    std::size_t connected_count() const;
    const bots::Tally& tally() const { return tally_; }
    std::uint64_t bytes_to_clients() const { return bytes_to_clients_; }

private:
    struct Seat;

    void send(const netcode::Peer& to, ByteView datagram) override;
    double time_s(double ticks_on = 0) const;

    match::DatagramStore<std::pair<std::uint32_t, double>> to_server_;  // from which player, and when
    match::DatagramStore<std::uint32_t> to_clients_;
    match::Match match_;
    bots::Terrain terrain_;
    bots::Tally tally_;
    std::vector<std::unique_ptr<Seat>> seats_;
    double frame_s_ = 0;
    std::uint64_t bytes_to_clients_ = 0;
};

}  // namespace stockstill::bench
