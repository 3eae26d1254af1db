find_package(rapidcheck REQUIRED)

stockstill_tests(base stockstill_fairness rapidcheck)
target_compile_definitions(base_tests PRIVATE STOCKSTILL_SOURCE="${PROJECT_SOURCE_DIR}")
# The brute-force oracle casts millions of rays.
target_compile_options(base_tests PRIVATE -O1)
