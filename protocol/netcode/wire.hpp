// Little-endian fields, one after another. Neither class ever steps outside its buffer.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <span>

#include "protocol/base/bytes.hpp"

namespace stockstill::netcode {

class WireWriter {
public:
    explicit WireWriter(std::span<std::uint8_t> buffer) : buffer_(buffer) {}

    template <std::unsigned_integral Number>
    WireWriter& put(Number value, std::size_t width = sizeof(Number)) {
        for (std::size_t index = 0; index < width && size_ < buffer_.size(); ++index) {
            buffer_[size_++] = static_cast<std::uint8_t>(std::uint64_t{value} >> 8 * index);
        }
        return *this;
    }

    WireWriter& put(ByteView bytes) {
        const std::size_t count = std::min(bytes.size(), buffer_.size() - size_);
        std::copy_n(bytes.data(), count, buffer_.data() + size_);
        size_ += count;
        return *this;
    }

    std::size_t size() const { return size_; }

private:
    std::span<std::uint8_t> buffer_;
    std::size_t size_ = 0;
};

/// Past the end it reads zeros; callers check a packet's size first.
class WireReader {
public:
    explicit WireReader(ByteView bytes) : rest_(bytes) {}

    template <std::unsigned_integral Number>
    Number take(std::size_t width = sizeof(Number)) {
        std::uint64_t value = 0;
        unsigned shift = 0;
        for (const std::uint64_t byte : take_view(width)) {
            value |= byte << shift;
            shift += 8;
        }
        return static_cast<Number>(value);
    }

    template <std::size_t Size>
    void take(std::array<std::uint8_t, Size>& bytes) {
        bytes = {};
        std::ranges::copy(take_view(Size), bytes.begin());
    }

    ByteView take_view(std::size_t count) {
        const ByteView taken = rest_.first(std::min(count, rest_.size()));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    ByteView rest() const { return rest_; }

private:
    ByteView rest_;
};

}  // namespace stockstill::netcode
