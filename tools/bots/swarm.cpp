#include "tools/bots/swarm.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <thread>

#include "server/app/clocks.hpp"
#include "tools/bots/cpu_clock.hpp"
#include "tools/bots/visit.hpp"

namespace stockstill::bots {
namespace {

constexpr double slice_s = 0.001;  // the bots that fall due within one are run together
constexpr double observer_interval_s = 0.1;
constexpr double call_again_after_s = 1;
constexpr double never_s = INFINITY;

/// The bots take turns, evenly spread over the frame, as the players of a real match would be.
class Swarm {
public:
    Swarm(const SwarmConfig& config, Terrain& terrain)
        : config_(config), terrain_(terrain), random_(config.seed), seats_(config.count) {
        measures_.bots = config.count;
        for (std::size_t index = 0; index < seats_.size(); ++index) {
            seats_[index].call_at_s = config.ramp_s * static_cast<double>(index) / static_cast<double>(config.count);
        }
    }

    Result<Measures> run(const SwarmObserver& observer) {
        const double turn_s = 1 / (config_.frame_hz * static_cast<double>(seats_.size()));
        for (std::size_t index = 0;; index = (index + 1) % seats_.size()) {
            const double now_s = wait_for_turn();
            due_s_ += turn_s;
            if (const Result<> taken = take_turn(index, now_s); !taken) return taken.error();
            if (now_s < next_observation_s_) continue;
            next_observation_s_ = now_s + observer_interval_s;
            take_stock(now_s);
            if (!observer(measures_) || is_over(now_s)) break;
        }
        for (Seat& seat : seats_) leave(seat);
        return measures_;
    }

private:
    struct Seat {
        std::unique_ptr<Visit> visit;
        double call_at_s = 0;
        bool has_ever_connected = false;
    };

    double clock_s() const { return app::steady_now_s() - start_s_; }
    double end_s() const { return config_.ramp_s + config_.play_s; }

    double wait_for_turn() {
        const bool delays = config_.link.rtt_ms > 0 || config_.link.jitter_ms > 0;
        for (;;) {
            const double now_s = clock_s();
            if (delays && now_s >= next_release_s_) release_delayed(now_s);
            const double early_s = due_s_ - now_s;
            if (early_s <= 0) {
                note_lateness(-early_s);
                return now_s;
            }
            std::this_thread::sleep_for(std::chrono::duration<double>(delays ? slice_s : std::max(early_s, slice_s)));
        }
    }

    /// Frames that are a whole frame late are given up, as a game's would be.
    void note_lateness(double late_s) {
        measures_.frame_late_ms.add(1000 * late_s);
        if (late_s <= 1 / config_.frame_hz) return;
        measures_.lost_s += late_s;
        due_s_ += late_s;
    }

    void release_delayed(double now_s) {
        next_release_s_ = now_s + slice_s;
        for (const Seat& seat : seats_) {
            if (seat.visit) seat.visit->send_due(now_s);
        }
    }

    Result<> take_turn(std::size_t index, double now_s) {
        Seat& seat = seats_[index];
        if (now_s < end_s() && seat.visit && seat.visit->is_online() && config_.churn_hz > 0) churn(seat, now_s);
        if (!seat.visit) return now_s >= seat.call_at_s ? call(index, now_s) : Done{};

        ++measures_.frames;
        seat.visit->frame(now_s);
        if (seat.visit->is_online() && !std::exchange(seat.has_ever_connected, true)) ++measures_.connected;
        if (const std::optional<std::string> cause = seat.visit->failure(now_s)) {
            const bool was_dropped = seat.visit->has_connected();
            ++(was_dropped ? measures_.dropped : measures_.failed);
            ++measures_.failures[*cause];
            leave(seat);
            if (was_dropped && now_s + call_again_after_s < end_s()) seat.call_at_s = now_s + call_again_after_s;
        }
        return Done{};
    }

    void churn(Seat& seat, double now_s) {
        const double chance = config_.churn_hz / (config_.frame_hz * static_cast<double>(seats_.size()));
        // A float's 24 bits are too coarse for one turn in 30,000 a second.
        if (now_s < config_.ramp_s || static_cast<double>(random_.next()) * 0x1p-64 >= chance) return;
        leave(seat);
        seat.call_at_s = now_s;
    }

    Result<> call(std::size_t index, double now_s) {
        const PlayerId player = config_.first_player == no_player ? no_player : config_.first_player + index;
        const Result<Bytes> token = netcode::make_token(config_.key, {.servers = {config_.server},
                                                                      .identity = {Role::player, player},
                                                                      .now_unix_s = app::unix_now_s(),
                                                                      .lifetime_s = config_.token_lifetime_s});
        if (!token) return token.error();
        const BotPart part = config_.parts[index % config_.parts.size()];
        Seat& seat = seats_[index];
        seat.call_at_s = never_s;
        seat.visit = std::make_unique<Visit>(terrain_, part, config_.link, random_.next(), measures_);
        return seat.visit->call(config_.server, *token, now_s);
    }

    void leave(Seat& seat) {
        if (seat.visit) seat.visit->hang_up();
        seat.visit.reset();
    }

    void take_stock(double now_s) {
        measures_.elapsed_s = now_s;
        measures_.cpu_s = thread_cpu_s() - start_cpu_s_;
        measures_.online =
            std::ranges::count_if(seats_, [](const Seat& at) { return at.visit && at.visit->is_online(); });
    }

    /// It waits for the bots that are still calling, so that each attempt has an outcome.
    bool is_over(double now_s) const {
        return std::ranges::none_of(seats_, [&](const Seat& seat) {
            return seat.visit ? now_s < end_s() || !seat.visit->is_online() : seat.call_at_s != never_s;
        });
    }

    const SwarmConfig& config_;
    Terrain& terrain_;
    Random random_;
    Measures measures_;
    std::vector<Seat> seats_;
    double start_s_ = app::steady_now_s();
    double start_cpu_s_ = thread_cpu_s();
    double due_s_ = 0;
    double next_release_s_ = 0;
    double next_observation_s_ = 0;
};

}  // namespace

Result<Measures> run_swarm(const SwarmConfig& config, Terrain& terrain, const SwarmObserver& observer) {
    if (const Result<> room = make_room_for_sockets(config.count); !room) return room.error();
    return Swarm(config, terrain).run(observer);
}

}  // namespace stockstill::bots
