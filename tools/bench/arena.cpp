#include "tools/bench/arena.hpp"

#include <algorithm>

#include "protocol/netcode/token.hpp"

namespace stockstill::bench {
namespace {

constexpr std::uint64_t start_unix_s = 1'800'000'000;
constexpr netcode::Address server_address{netcode::Address::Family::ipv4, {127, 0, 0, 1}, 7717};

netcode::Address address_of(std::uint32_t player) {
    return {netcode::Address::Family::ipv4, {127, 0, 0, 2}, static_cast<std::uint16_t>(player + 1)};
}

netcode::Timestamp moment_at(double time_s) {
    return {time_s, start_unix_s + static_cast<std::uint64_t>(time_s)};
}

match::MatchConfig match_config(std::size_t players, std::uint64_t seed, sim::TaskRunner* runner) {
    return {.network = {.addresses = {server_address},
                        .max_clients = static_cast<std::uint32_t>(std::max<std::size_t>(players, 1)),
                        .start_unix_s = start_unix_s},
            .seed = seed,
            .runner = runner};
}

}  // namespace

struct Arena::Seat final : netcode::DatagramSink {
    Seat(Arena& home, std::uint32_t index, std::uint64_t seed)
        : arena(home),
          player(index),
          bot(*this, home.terrain_, enum_from<BotPart>(index % count_of<BotPart>), seed, home.tally_) {}

    void send(const netcode::Peer& /*to*/, ByteView datagram) override {
        arena.to_server_.add({player, arena.frame_s_}, datagram);
    }

    Arena& arena;
    std::uint32_t player;
    bots::Bot bot;
};

Arena::Arena(const std::shared_ptr<const level::Level>& level, std::size_t players, std::uint64_t seed,
             sim::TaskRunner* runner)
    : match_(level, match_config(players, seed, runner), *this), terrain_(level) {
    Random random(seed);
    for (std::uint32_t player = 0; player < players; ++player) {
        const netcode::TokenRequest request{
            .servers = {server_address}, .identity = {Role::player, player + PlayerId{1}}, .now_unix_s = start_unix_s};
        seats_.push_back(std::make_unique<Seat>(*this, player, random.next()));
        seats_.back()->bot.client().connect(*netcode::make_token(netcode::development_key(), request), 0);
    }
}

Arena::~Arena() = default;

void Arena::play() {
    frame_s_ = time_s();
    to_clients_.drain([&](std::uint32_t player, ByteView datagram) {
        seats_[player]->bot.client().receive(server_address, datagram, frame_s_);
    });
    for (const std::unique_ptr<Seat>& seat : seats_) {
        frame_s_ = time_s((seat->player + 0.5) / static_cast<double>(seats_.size()));
        seat->bot.frame(frame_s_);
    }
}

void Arena::receive() {
    to_server_.drain([&](std::pair<std::uint32_t, double> sent, ByteView datagram) {
        const auto [player, sent_s] = sent;
        match_.receive({address_of(player), server_address}, datagram, moment_at(sent_s));
    });
}

void Arena::tick(sim::StageObserver* observer) {
    match_.tick(moment_at(time_s(1)), observer);
}

const bots::Bot& Arena::bot(std::size_t player) const {
    return seats_[player]->bot;
}

void Arena::draw_every_frame(std::size_t player) {
    seats_[player]->bot.draw_every_frame();
}

std::size_t Arena::connected_count() const {
    return std::ranges::count(seats_, Connection::connected,
                              [](const auto& seat) { return seat->bot.client().connection(); });
}

void Arena::send(const netcode::Peer& to, ByteView datagram) {
    bytes_to_clients_ += datagram.size();
    to_clients_.add(to.remote.port - 1U, datagram);
}

double Arena::time_s(double ticks_on) const {
    return (static_cast<double>(match_.world().tick) + ticks_on) * match_.world().dt_s;
}

}  // namespace stockstill::bench
