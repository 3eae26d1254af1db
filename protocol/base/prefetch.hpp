// Asks for memory a little before it is needed. A walk over thousands of agents otherwise spends its time waiting.
#pragma once

#include <cstddef>

namespace stockstill {

inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
    constexpr std::size_t cache_line_bytes = 64;
    for (std::size_t offset = 0; offset < bytes; offset += cache_line_bytes) {
        __builtin_prefetch(static_cast<const char*>(start) + offset);
        __asm__ volatile("");  // or GCC finds that the loop does nothing, and removes it
    }
#endif
}

}  // namespace stockstill
