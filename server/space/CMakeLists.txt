find_package(fmt REQUIRED)
find_package(Recast REQUIRED)
find_package(embree REQUIRED)

stockstill_library(space PUBLIC stockstill_files PRIVATE embree fmt::fmt Recast::Detour)
stockstill_runs_every_tick(stockstill_space)
