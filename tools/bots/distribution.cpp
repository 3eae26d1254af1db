#include "tools/bots/distribution.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace stockstill::bots {
namespace {

// Positive floats sort as their bits do, so the exponent and the top 7 bits of the fraction make a bucket.
constexpr unsigned dropped_bits = 16;
constexpr float least_resolved = 0x1p-14F;
constexpr float most_resolved = 0x1p26F;
constexpr std::uint32_t first_bucket = std::bit_cast<std::uint32_t>(least_resolved) >> dropped_bits;

std::size_t bucket_of(double value) {
    const auto within = static_cast<float>(std::clamp<double>(value, least_resolved, most_resolved));
    return (std::bit_cast<std::uint32_t>(within) >> dropped_bits) - first_bucket;
}

double middle_of(std::uint32_t bucket) {
    return bucket == 0 ? 0 : std::bit_cast<float>((bucket + first_bucket) << dropped_bits | 1U << (dropped_bits - 1));
}

}  // namespace

void Distribution::add(double value) {
    if (count_++ == 0) {
        buckets_.resize(bucket_of(most_resolved) + 1);
        min_ = max_ = value;
    }
    ++buckets_[bucket_of(value)];
    sum_ += value;
    min_ = std::min(min_, value);
    max_ = std::max(max_, value);
}

double Distribution::percentile(double percent) const {
    const double rank = std::max(std::ceil(percent * static_cast<double>(count_) / 100), 1.0);
    std::uint64_t below = 0;
    for (std::uint32_t bucket = 0; bucket < buckets_.size(); ++bucket) {
        below += buckets_[bucket];
        if (static_cast<double>(below) >= rank) return std::clamp(middle_of(bucket), min_, max_);
    }
    return max_;
}

}  // namespace stockstill::bots
