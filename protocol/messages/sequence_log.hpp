// Which of the last few thousand snapshots have arrived. The client keeps one, and the server a copy from its acks.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace stockstill::messages {

/// In a word, as on the wire, bit N stands for the sequence N before the word's `last`.
class SequenceLog {
public:
    void insert(std::uint64_t sequence) { insert_word(sequence, 1); }
    void insert_word(std::uint64_t last, std::uint64_t bits) {
        bits &= low_bits(last);
        if (bits == 0) return;
        const int unused = std::countr_zero(bits);
        last -= unused;
        for (newest_ = std::max(newest_, last - std::min(last, span)); newest_ < last;) {
            const std::uint64_t place = place_of(++newest_);
            words_[place / 64] &= ~(std::uint64_t{1} << place % 64);
        }
        bits = bits >> unused & remembered(last);
        const std::uint64_t place = place_of(last);
        words_[place / 64] |= bits << place % 64;
        words_[(place / 64 + 1) % words_.size()] |= bits >> 1U >> (63 - place % 64);
    }

    bool has(std::uint64_t sequence) const {
        const std::uint64_t place = place_of(sequence);
        return sequence - 1 < newest_ && newest_ - sequence < span && (words_[place / 64] >> place % 64 & 1U) != 0;
    }
    /// `last` must not be past the newest.
    std::uint64_t word(std::uint64_t last) const {
        const std::uint64_t place = place_of(last);
        const std::uint64_t carried = words_[(place / 64 + 1) % words_.size()] << 1U << (63 - place % 64);
        return (words_[place / 64] >> place % 64 | carried) & remembered(last);
    }
    /// 0 before the first.
    std::uint64_t newest() const { return newest_; }

private:
    static constexpr std::uint64_t span = 4096;

    /// The ring runs backwards, so that a word is a run of its bits.
    static std::uint64_t place_of(std::uint64_t sequence) { return ~sequence % span; }
    static std::uint64_t low_bits(std::uint64_t count) {
        return count >= 64 ? UINT64_MAX : (std::uint64_t{1} << count) - 1;
    }
    std::uint64_t remembered(std::uint64_t last) const {
        return low_bits(std::min(last, span - std::min(newest_ - last, span)));
    }

    std::array<std::uint64_t, span / 64> words_{};
    std::uint64_t newest_ = 0;
};

}  // namespace stockstill::messages
