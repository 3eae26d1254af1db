find_package(nlohmann_json REQUIRED)

stockstill_tests(view stockstill_view stockstill_trace nlohmann_json::nlohmann_json)
