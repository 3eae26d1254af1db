# Generated code is tied to its FlatBuffers version, so it is made at build time.
find_program(FLATC flatc REQUIRED)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/stockstill_generated.h DEPENDS stockstill.fbs
                   COMMAND ${FLATC} --cpp --scoped-enums -o ${generated} ${CMAKE_CURRENT_SOURCE_DIR}/stockstill.fbs)

# For the codec, and for tests that must write what the codec never would.
add_library(stockstill_schema INTERFACE)
target_include_directories(stockstill_schema SYSTEM INTERFACE ${generated} ${FLATBUFFERS_INCLUDE_DIR})

stockstill_library(messages PUBLIC stockstill_base PRIVATE stockstill_schema)
target_sources(stockstill_messages PRIVATE ${generated}/stockstill_generated.h)
