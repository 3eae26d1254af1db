// Remembers which recent sequence numbers have arrived, so that a recorded packet cannot be played again.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>

namespace stockstill::netcode {

class ReplayWindow {
public:
    static constexpr std::uint64_t width = 256;

    /// Ages are found by subtraction, since a sum would wrap near the top of the range.
    bool is_fresh(std::uint64_t sequence) const {
        return sequence > newest_ || (newest_ - sequence < width && !seen_by_age_[newest_ - sequence]);
    }

    /// Only for a fresh packet that has been authenticated: a forged number must not move the window.
    void note(std::uint64_t sequence) {
        if (sequence > newest_) {
            seen_by_age_ <<= std::min(sequence - newest_, width);
            newest_ = sequence;
        }
        seen_by_age_[newest_ - sequence] = true;
    }

private:
    std::uint64_t newest_ = 0;
    std::bitset<width> seen_by_age_;
};

}  // namespace stockstill::netcode
