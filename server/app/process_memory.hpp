// How much memory this process occupies.
#pragma once

#include <cstdint>
#include <optional>

namespace stockstill::app {

/// Nothing, on a system that we cannot ask.
std::optional<std::uint64_t> resident_memory_bytes();

}  // namespace stockstill::app
