find_package(fmt REQUIRED)

stockstill_library(check PUBLIC stockstill_level PRIVATE fmt::fmt)
