#include "clients/core/server_clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace stockstill::client {
namespace {

/// Off by more than this, several times running, the server's time has stepped: it stalled and dropped its backlog.
constexpr double step_s = 0.2;
constexpr int outliers_for_a_step = 4;
constexpr double age_memory_s = 2;
/// Every bit of delay is ground that a stalker loses on a glance, so rare gaps are left to extrapolation.
constexpr double spreads_of_safety = 2.4;
constexpr double most_safety_s = 0.12;
constexpr double most_slew = 0.08;

}  // namespace

void ServerClock::observe(double tick_time_s, double arrival_s, std::optional<double> round_trip_s) {
    // Of those read in one frame only the last counts: the others waited for the frame, not for the network.
    newest_ = {tick_time_s, arrival_s, round_trip_s};
    has_news_ = true;
}

void ServerClock::update_offset(const Observation& newest) {
    const double round_trip_s = std::max(*newest.round_trip_s, 0.0);
    const double weight = std::max(1.0 / (echoes_ + 1), 0.05);
    const double surprise_s = round_trip_s - round_trip_s_;
    const bool was_queued = echoes_ > 0 && surprise_s > std::max(4 * jitter_s_, 0.05);
    if (echoes_ > 0) jitter_s_ += (std::min(std::abs(surprise_s), step_s) - jitter_s_) * weight;
    round_trip_s_ += (echoes_ > 0 ? std::min(surprise_s, step_s) : surprise_s) * weight;
    if (was_queued) return;  // probably in one direction only, which would skew the offset

    const double error_s = newest.tick_time_s + round_trip_s / 2 - newest.arrival_s - offset_s_;
    offset_outliers_ = echoes_ > 0 && std::abs(error_s) > step_s ? offset_outliers_ + 1 : 0;
    if (offset_outliers_ == 0) offset_s_ += error_s * weight;
    if (offset_outliers_ == outliers_for_a_step) {
        offset_s_ += error_s;
        offset_outliers_ = 0;
    }
    echoes_ = std::min(echoes_ + 1, 1000);
}

void ServerClock::update_age(double now_s, double frame_s, bool is_fresh) {
    const double age_s = now_s - newest_->tick_time_s;
    const bool is_outlier = std::abs(age_s - mean_age_s_) > step_s + age_spread_s_;
    if (is_fresh) age_outliers_ = is_outlier ? age_outliers_ + 1 : 0;
    if (age_history_s_ == 0 || age_outliers_ == outliers_for_a_step) {
        age_history_s_ = 0.1;
        age_outliers_ = 0;
        mean_age_s_ = age_s;
    } else if (!is_outlier) {  // a blackout says nothing of the delay that will follow it
        age_history_s_ = std::min(age_history_s_ + frame_s, age_memory_s);
        const double weight = std::min(frame_s / age_history_s_, 0.25);
        mean_age_s_ += (age_s - mean_age_s_) * weight;
        age_spread_s_ += (std::abs(age_s - mean_age_s_) - age_spread_s_) * weight;
    }
}

void ServerClock::advance(double now_s) {
    const double frame_s = std::max(now_s - std::exchange(last_frame_s_, now_s), 0.0);
    if (!newest_) return;
    const bool is_first = age_history_s_ == 0;
    const bool is_fresh = std::exchange(has_news_, false);
    if (is_fresh && newest_->round_trip_s) update_offset(*newest_);
    update_age(now_s, frame_s, is_fresh);

    const double wanted_s = now_s - mean_age_s_ - std::min(spreads_of_safety * age_spread_s_, most_safety_s);
    const double error_s = wanted_s - (drawn_s_ + frame_s);
    if (is_first || std::abs(error_s) > step_s) {
        drawn_s_ = wanted_s;
    } else {
        drawn_s_ += frame_s + std::clamp(error_s, -most_slew * frame_s, most_slew * frame_s);
    }
}

}  // namespace stockstill::client
