find_package(nlohmann_json REQUIRED)

stockstill_tests(demo stockstill_narration stockstill_bench stockstill_demo_level stockstill_program_support
                 nlohmann_json::nlohmann_json)
