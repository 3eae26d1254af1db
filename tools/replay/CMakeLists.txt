find_package(fmt REQUIRED)

stockstill_library(replay PUBLIC stockstill_inspector stockstill_recording PRIVATE fmt::fmt stockstill_trace)
