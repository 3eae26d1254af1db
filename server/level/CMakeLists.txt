add_subdirectory(files)
add_subdirectory(mesh)
add_subdirectory(world)
add_subdirectory(bake)

find_package(fmt REQUIRED)
find_package(Recast REQUIRED)
find_package(embree REQUIRED)

stockstill_library(level PUBLIC stockstill_level_world stockstill_level_bake PRIVATE embree fmt::fmt Recast::Detour)
stockstill_optimise_harder(stockstill_level)
