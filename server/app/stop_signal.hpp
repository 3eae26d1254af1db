// Turns SIGTERM and SIGINT into a flag.
#pragma once

namespace stockstill::app {

/// From now on those signals only raise the flag, and a closed pipe is an error rather than the end of the process.
void catch_stop_signals();
bool stop_signalled();

}  // namespace stockstill::app
