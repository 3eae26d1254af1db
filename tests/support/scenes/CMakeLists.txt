find_package(fmt REQUIRED)

stockstill_library(scenes PUBLIC stockstill_simulate fmt::fmt)
