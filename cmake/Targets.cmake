# How every folder becomes a target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# A folder compiles as one unit: its headers are parsed once, and calls between its files inline.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
    # A folder's one unit has more sections than a plain object file can hold, and our sources are UTF-8.
    add_compile_options("$<IF:$<BOOL:${MSVC}>,/bigobj;/utf-8,-Wa$<COMMA>-mbig-obj>")
endif()

if(STOCKSTILL_SANITIZE)
    add_compile_options(-fsanitize=${STOCKSTILL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${STOCKSTILL_SANITIZE})
endif()

# Applies the project's include root and warnings to a target.
function(stockstill_configure target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                               -fno-math-errno $<$<CXX_COMPILER_ID:GNU>:$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>>)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${STOCKSTILL_WERROR})
endfunction()

# stockstill_library(NAME [PUBLIC ...] [PRIVATE ...]) makes stockstill_NAME from the .cpp files of the current folder.
function(stockstill_library name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(stockstill_${name} STATIC ${sources})
    stockstill_configure(stockstill_${name})
    if(ARGN)
        target_link_libraries(stockstill_${name} ${ARGN})
    endif()
endfunction()

# Makes a DLL that exports only the functions of its header, under its plain name.
function(stockstill_dll target header)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} declarations)
    string(REGEX MATCHALL "stockstill_[a-z_]+\\(" functions "${declarations}")
    list(TRANSFORM functions REPLACE "\\(" "\n")
    string(JOIN "" exports "EXPORTS\n" ${functions})
    file(CONFIGURE OUTPUT generated/exports.def CONTENT "${exports}")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/exports.def)
    set_target_properties(${target} PROPERTIES PREFIX "")
    # So that a game need not ship MinGW's own DLLs.
    target_link_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-static>)
endfunction()

# For the libraries that a tick spends its time in.
function(stockstill_runs_every_tick target)
    if(STOCKSTILL_SANITIZE MATCHES fuzzer)
        # They parse no bytes, so a fuzzer learns little from their comparisons, and tracing those is slow.
        target_compile_options(${target} PRIVATE -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
    elseif(NOT MSVC AND NOT STOCKSTILL_SANITIZE)
        # About 4% faster, with the same results, for a longer build.
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3 -fno-trapping-math>)
    endif()
endfunction()

# stockstill_tests(NAME libraries...) makes the Catch2 program NAME_tests from the .cpp files of the current folder.
function(stockstill_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    stockstill_configure(${name}_tests)
    # Optimising Catch2's macros takes far longer than running them.
    target_compile_options(${name}_tests PRIVATE -O0)
    if(STOCKSTILL_SANITIZE MATCHES fuzzer)
        target_compile_options(${name}_tests PRIVATE -fno-sanitize=fuzzer-no-link)
    endif()
    target_link_libraries(${name}_tests PRIVATE stockstill_catch ${ARGN})
    add_test(NAME ${name} COMMAND ${name}_tests)
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
                         "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache;RC_PARAMS=seed=1")
endfunction()

# Adds every folder below the current one that has a CMakeLists.txt.
function(stockstill_add_folders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list ${lists})
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()
