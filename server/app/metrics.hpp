// The page that Prometheus scrapes.
#pragma once

#include <cstdint>
#include <string>

#include "server/app/readings.hpp"

namespace stockstill::app {

constexpr const char* metrics_content_type = "text/plain; version=0.0.4; charset=utf-8";

/// Every series is there from the start, at zero, and no label holds anything that a client sent.
std::string metrics_text(const Readings& readings, std::uint64_t dropped_log_lines);

}  // namespace stockstill::app
