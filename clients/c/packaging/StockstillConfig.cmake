# Defines Stockstill::client, the shared library, and Stockstill::client_static, which needs libsodium to link.
list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_package(Sodium QUIET MODULE)
list(POP_FRONT CMAKE_MODULE_PATH)

include(${CMAKE_CURRENT_LIST_DIR}/StockstillTargets.cmake)
