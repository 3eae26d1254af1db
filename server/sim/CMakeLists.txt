stockstill_library(sim PUBLIC stockstill_world stockstill_base)
stockstill_runs_every_tick(stockstill_sim)

# One unit with its subfolders, so that a tick's calls between them inline.
file(GLOB_RECURSE parts CONFIGURE_DEPENDS */*.cpp)
target_sources(stockstill_sim PRIVATE ${parts})
