// Two estimates from the stream of snapshots: what time it is on the server, and which past moment is safe to draw.
#pragma once

#include <optional>

namespace stockstill::client {

class ServerClock {
public:
    /// A snapshot newer than all before it. The round trip is missing until the server has had an input to echo.
    void observe(double tick_time_s, double arrival_s, std::optional<double> round_trip_s);
    /// Once a frame.
    void advance(double now_s);

    bool is_set() const { return echoes_ > 0; }
    double server_time_s(double now_s) const { return now_s + offset_s_; }
    /// Runs a little fast or slow to follow the link, and jumps only if the server's own time does.
    double drawn_time_s() const { return drawn_s_; }
    double round_trip_s() const { return round_trip_s_; }
    double jitter_s() const { return jitter_s_; }

private:
    struct Observation {
        double tick_time_s = 0;
        double arrival_s = 0;
        std::optional<double> round_trip_s;
    };

    void update_offset(const Observation& newest);
    void update_age(double now_s, double frame_s, bool is_fresh);

    std::optional<Observation> newest_;
    bool has_news_ = false;
    double last_frame_s_ = 0;

    int echoes_ = 0;
    int offset_outliers_ = 0;
    double offset_s_ = 0;
    double round_trip_s_ = 0;
    double jitter_s_ = 0;

    // The age is our time less the newest tick's, at each frame. Its spread takes in jitter, loss and the tick rate.
    double age_history_s_ = 0;
    int age_outliers_ = 0;
    double mean_age_s_ = 0;
    double age_spread_s_ = 0;
    double drawn_s_ = 0;
};

}  // namespace stockstill::client
