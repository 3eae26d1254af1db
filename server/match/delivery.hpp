// Follows one thing that is sent again until it arrives, without keeping a list of what each snapshot held.
#pragma once

#include "protocol/messages/sequence_log.hpp"

namespace stockstill::match {

class Delivery {
public:
    void note_sent(std::uint64_t sequence) {
        if (awaited_ == 0) awaited_ = sequence;
        latest_ = sequence;
    }

    /// Any copy will do, so it watches the oldest that may still arrive, and the newest.
    bool has_arrived(const messages::SequenceLog& acknowledged) {
        if (awaited_ == arrived) return true;
        if (awaited_ == 0 || awaited_ > acknowledged.newest()) return false;
        awaited_ = acknowledged.has(awaited_) || acknowledged.has(latest_) ? arrived : latest_;
        return awaited_ == arrived;
    }

    /// As of the last `has_arrived`.
    bool is_confirmed() const { return awaited_ == arrived; }
    bool is_in_flight(const messages::SequenceLog& acknowledged) const { return latest_ > acknowledged.newest(); }

private:
    static constexpr std::uint64_t arrived = UINT64_MAX;
    std::uint64_t awaited_ = 0;
    std::uint64_t latest_ = 0;
};

}  // namespace stockstill::match
