// Hands the latest of some value from one thread to another. The lock is held only to move it.
#pragma once

#include <mutex>
#include <optional>
#include <utility>

namespace stockstill::app {

template <typename Value>
class Mailbox {
public:
    void put(Value value) {
        const std::lock_guard lock(mutex_);
        value_ = std::move(value);
    }

    std::optional<Value> take() {
        const std::lock_guard lock(mutex_);
        return std::exchange(value_, std::nullopt);
    }

    std::optional<Value> peek() const {
        const std::lock_guard lock(mutex_);
        return value_;
    }

private:
    mutable std::mutex mutex_;
    std::optional<Value> value_;
};

}  // namespace stockstill::app
