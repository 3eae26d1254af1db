# Puts the plugin, the C header and the built C libraries into an Unreal project. Run it again to upgrade.
#     cmake -DPROJECT=path/to/game [-DBUILDS="build;build-windows"] -P clients/unreal/install.cmake
cmake_minimum_required(VERSION 3.25)
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

file(GLOB descriptors "${PROJECT}/*.uproject")
if(NOT PROJECT OR NOT descriptors)
    message(FATAL_ERROR "Give -DPROJECT= the folder of an Unreal project, the one that holds its .uproject.")
endif()
if(NOT BUILDS)
    set(BUILDS "${root}/build" "${root}/build-windows")
endif()
foreach(build IN LISTS BUILDS)
    file(GLOB found "${build}/lib/libstockstill_client.so" "${build}/lib/libstockstill_client.so.?"
         "${build}/bin/stockstill_client.dll" "${build}/bin/libsodium.dll" "${build}/lib/stockstill_client.lib"
         "${build}/lib/*stockstill_client.dll.a")
    list(APPEND libraries ${found})
endforeach()
if(NOT libraries)
    message(FATAL_ERROR "There is no client library in ${BUILDS}. Build the target stockstill_client first.")
endif()

get_filename_component(plugins "${PROJECT}/Plugins" ABSOLUTE)
set(third_party "${plugins}/Stockstill/Source/ThirdParty/StockstillClient")
file(COPY "${root}/clients/unreal/Stockstill" DESTINATION "${plugins}")
file(COPY "${root}/LICENSE" DESTINATION "${plugins}/Stockstill")
file(COPY "${root}/clients/c/include" DESTINATION "${third_party}")

foreach(library IN LISTS libraries)
    get_filename_component(name "${library}" NAME)
    # MinGW's import library, under the name that the build rules link.
    string(REGEX REPLACE ".*\\.dll\\.a$" "stockstill_client.lib" name "${name}")
    set(platform Win64)
    if(name MATCHES "\\.so")
        set(platform Linux)
    endif()
    file(MAKE_DIRECTORY "${third_party}/${platform}")
    file(COPY_FILE "${library}" "${third_party}/${platform}/${name}")
endforeach()
message(STATUS "Installed ${plugins}/Stockstill")
