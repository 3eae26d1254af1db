// Percentiles of any number of samples, in fixed memory, so that a soak test measures the server and not itself.
#pragma once

#include <cstdint>
#include <vector>

namespace stockstill::bots {

/// For values from zero up. A percentile is right to 0.4%; the count, sum and extremes are exact.
class Distribution {
public:
    void add(double value);

    std::uint64_t count() const { return count_; }
    double sum() const { return sum_; }
    // These are all 0 while it is empty.
    double mean() const { return count_ == 0 ? 0 : sum_ / static_cast<double>(count_); }
    double max() const { return max_; }
    /// The least value that `percent` of the samples do not exceed.
    double percentile(double percent) const;

private:
    std::vector<std::uint64_t> buckets_;
    std::uint64_t count_ = 0;
    double sum_ = 0;
    double min_ = 0;
    double max_ = 0;
};

}  // namespace stockstill::bots
