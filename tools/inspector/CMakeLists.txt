find_package(fmt REQUIRED)

file(GLOB web_files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/generated/web_files.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS embed.cmake ${web_files} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${web_files}" -DOUTPUT=${embedded}
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

stockstill_library(inspector PUBLIC stockstill_app stockstill_recording
                   stockstill_bots PRIVATE fmt::fmt stockstill_check stockstill_trace)
target_sources(stockstill_inspector PRIVATE ${embedded})
# On its own, so that a change to the page recompiles nothing else.
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
