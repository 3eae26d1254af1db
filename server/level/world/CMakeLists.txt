find_package(fmt REQUIRED)

stockstill_library(level_world PUBLIC stockstill_level_mesh PRIVATE fmt::fmt)
