// Which of the last few thousand snapshots have arrived. The client keeps one, and the server a copy from its acks.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>

namespace stockstill::messages {

class SequenceLog {
public:
    void insert(std::uint64_t sequence) {
        if (sequence > newest_) {
            for (std::uint64_t back = std::min(sequence - newest_, span); back-- > 0;)
                bits_[(sequence - back) % span] = false;
            newest_ = sequence;
        }
        if (remembers(sequence)) bits_[sequence % span] = true;
    }

    bool has(std::uint64_t sequence) const { return remembers(sequence) && bits_[sequence % span]; }
    /// 0 before the first.
    std::uint64_t newest() const { return newest_; }

private:
    static constexpr std::uint64_t span = 4096;
    bool remembers(std::uint64_t sequence) const {
        return sequence != 0 && sequence <= newest_ && newest_ - sequence < span;
    }

    std::bitset<span> bits_;
    std::uint64_t newest_ = 0;
};

}  // namespace stockstill::messages
