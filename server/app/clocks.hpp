// The system's two clocks, as plain numbers.
#pragma once

#include <chrono>
#include <cstdint>

namespace stockstill::app {

inline double steady_now_s() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline std::uint64_t unix_now_s() {
    const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::seconds>(since_epoch).count();
}

}  // namespace stockstill::app
