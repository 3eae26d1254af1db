find_package(fmt REQUIRED)
find_package(Recast REQUIRED)
find_package(Threads REQUIRED)

stockstill_library(level_bake PUBLIC stockstill_level_files PRIVATE fmt::fmt Recast::Recast Recast::Detour Threads::Threads)
