find_package(fmt REQUIRED)

stockstill_library(trace PUBLIC stockstill_view PRIVATE fmt::fmt)
