// A thread that does one chore again and again, resting in between.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace stockstill::app {

class Repeater {
public:
    /// The chore returns how long to rest. Make a repeater the last member of its owner, so that it stops first.
    explicit Repeater(std::function<std::chrono::milliseconds()> chore)
        : thread_([this, repeated = std::move(chore)] {
              while (rest(repeated())) continue;
          }) {}

    /// Cuts a rest short, and waits for a chore.
    ~Repeater() {
        {
            const std::lock_guard lock(mutex_);
            stopping_ = true;
        }
        wake_.notify_one();
        thread_.join();
    }

private:
    bool rest(std::chrono::milliseconds duration) {
        std::unique_lock lock(mutex_);
        return !wake_.wait_for(lock, duration, [this] { return stopping_; });
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace stockstill::app
