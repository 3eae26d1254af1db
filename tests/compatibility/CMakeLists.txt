find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# A game of the first release: as it was built then, and as if it were built again now.
foreach(game old_game rebuilt_game)
    add_executable(compatibility_${game} release_1_0/game.c)
    stockstill_configure(compatibility_${game})
    set_target_properties(compatibility_${game} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
    if(STOCKSTILL_SANITIZE)
        # The library needs the C++ part of the sanitizers' runtime.
        set_target_properties(compatibility_${game} PROPERTIES LINKER_LANGUAGE CXX)
    endif()
endforeach()
target_include_directories(compatibility_old_game PRIVATE release_1_0/include)
target_link_libraries(compatibility_old_game PRIVATE $<LINK_ONLY:stockstill_client>)
target_link_libraries(compatibility_rebuilt_game PRIVATE stockstill_client)

stockstill_tests(compatibility stockstill_simulate stockstill_program_support fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(compatibility_tests PRIVATE
        STOCKSTILL_SOURCE="${PROJECT_SOURCE_DIR}"
        STOCKSTILL_RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/release_1_0" STOCKSTILL_FOUND="${CMAKE_CURRENT_BINARY_DIR}"
        STOCKSTILL_OLD_GAME="$<TARGET_FILE:compatibility_old_game>"
        STOCKSTILL_REBUILT_GAME="$<TARGET_FILE:compatibility_rebuilt_game>")
add_dependencies(compatibility_tests compatibility_old_game compatibility_rebuilt_game)
