find_package(Catch2 REQUIRED)

add_library(stockstill_catch INTERFACE)
target_link_libraries(stockstill_catch INTERFACE Catch2::Catch2WithMain)

stockstill_add_folders()
