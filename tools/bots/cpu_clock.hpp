// The processor time of this thread, which leaves out sleep and whatever else the machine was doing.
#pragma once

#include <ctime>

namespace stockstill::bots {

inline double thread_cpu_s() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

}  // namespace stockstill::bots
