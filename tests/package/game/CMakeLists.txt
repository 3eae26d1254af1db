# A project of its own, in C alone, that knows Stockstill only as installed. .ci/package copies the examples beside it.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES C)

find_package(Stockstill 1 REQUIRED)

add_executable(cmake-shared player.c)
target_link_libraries(cmake-shared PRIVATE Stockstill::client m)

add_executable(cmake-static player.c)
target_link_libraries(cmake-static PRIVATE Stockstill::client_static m)
