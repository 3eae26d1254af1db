stockstill_tests(messages stockstill_messages stockstill_schema)
target_compile_definitions(messages_tests PRIVATE STOCKSTILL_SOURCE="${PROJECT_SOURCE_DIR}")
