# For tests that run the real program: see program.hpp.
add_library(stockstill_program_support INTERFACE)
target_compile_definitions(stockstill_program_support INTERFACE STOCKSTILL_PROGRAM="$<TARGET_FILE:stockstill>")
add_dependencies(stockstill_program_support stockstill)
add_subdirectory(scenes)
