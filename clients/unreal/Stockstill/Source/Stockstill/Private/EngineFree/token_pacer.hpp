// Decides when to ask the game for a fresh token: at once when the link drops, then less and less often.
#pragma once

#include <algorithm>

#include <stockstill/client.h>

namespace stockstill::unreal {

class TokenPacer {
public:
    /// Call it every frame. It asks again whether the token never came or did not get through.
    bool should_ask(const stockstill_status& status, double now_s) {
        if (status.connection == STOCKSTILL_CONNECTION_CONNECTED) pause_s_ = first_pause_s;
        if (status.needs_token == 0 || now_s < next_s_) return false;
        next_s_ = now_s + pause_s_;
        pause_s_ = std::min(2 * pause_s_, longest_pause_s);
        return true;
    }

private:
    static constexpr double first_pause_s = 2;
    static constexpr double longest_pause_s = 16;

    double pause_s_ = first_pause_s;
    double next_s_ = 0;
};

}  // namespace stockstill::unreal
