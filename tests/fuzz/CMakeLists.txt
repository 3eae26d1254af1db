# One program holds every target. With libFuzzer it explores (see .ci/fuzz); without, it runs the seeds, as a test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(stockstill_fuzz ${sources})
stockstill_configure(stockstill_fuzz)
target_link_libraries(stockstill_fuzz PRIVATE stockstill_app stockstill_client_core stockstill_demo_level stockstill_simulate)

if(STOCKSTILL_SANITIZE MATCHES "fuzzer-no-link")
    target_compile_definitions(stockstill_fuzz PRIVATE STOCKSTILL_LIBFUZZER)
    target_link_options(stockstill_fuzz PRIVATE -fsanitize=fuzzer)
    # The tests share this build, and their own code needs no coverage.
    target_compile_options(stockstill_catch INTERFACE -fno-sanitize=fuzzer-no-link)
else()
    target_compile_options(stockstill_fuzz PRIVATE -O0)
    add_test(NAME fuzz_seeds COMMAND stockstill_fuzz)
endif()
