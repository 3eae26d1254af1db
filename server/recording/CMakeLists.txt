find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_program(FLATC flatc REQUIRED)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/recording_generated.h DEPENDS recording.fbs VERBATIM
                   COMMAND ${FLATC} --cpp --cpp-std c++17 -o ${generated} ${CMAKE_CURRENT_SOURCE_DIR}/recording.fbs)

stockstill_library(recording PUBLIC stockstill_view PRIVATE fmt::fmt Threads::Threads ZLIB::ZLIB PkgConfig::zstd)
target_sources(stockstill_recording PRIVATE ${generated}/recording_generated.h)
target_include_directories(stockstill_recording SYSTEM PRIVATE ${generated} ${FLATBUFFERS_INCLUDE_DIR})
target_compile_definitions(stockstill_recording PRIVATE STOCKSTILL_VERSION="${PROJECT_VERSION}")
