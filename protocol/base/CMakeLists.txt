find_path(GLM_INCLUDE_DIR glm/vec3.hpp REQUIRED)

stockstill_library(base)
target_include_directories(stockstill_base SYSTEM PUBLIC ${GLM_INCLUDE_DIR})
