// A recording as the inspector's source.
#pragma once

#include <memory>

#include "server/recording/recording.hpp"
#include "tools/inspector/source.hpp"

namespace stockstill::replay {

/// Reads every event once, to mark the timeline.
Result<std::shared_ptr<inspector::Source>> make_recorded_source(recording::Recording recording);

}  // namespace stockstill::replay
