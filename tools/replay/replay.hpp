// What can be done with a recording besides looking at it.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/recording/recording.hpp"

namespace stockstill::replay {

/// Runs the recorded inputs again and says how many ticks agree. The error names the first that does not.
Result<std::string> verify(recording::Recording& recording);

/// Says in words what the agent was doing at that time, and why.
Result<std::string> explain(recording::Recording& recording, std::string_view agent_name, double time_s);

/// Hands over the trace of every tick from 0 on, a few lines at a time, for as long as `write` succeeds.
Result<> write_trace(recording::Recording& recording, const std::function<Result<>(std::string_view)>& write);

/// Empty for a recording that was finished properly.
std::string ending_in_words(const recording::Recording& recording);

}  // namespace stockstill::replay
