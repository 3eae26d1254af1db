# Puts the package, the C# binding and the built C libraries into a Unity project. Run it again to upgrade.
#     cmake -DPROJECT=path/to/game [-DBUILDS="build;build-windows"] -P clients/unity/install.cmake
cmake_minimum_required(VERSION 3.25)
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

if(NOT PROJECT OR NOT IS_DIRECTORY "${PROJECT}/Assets")
    message(FATAL_ERROR "Give -DPROJECT= the folder of a Unity project, the one that holds Assets.")
endif()
if(NOT BUILDS)
    set(BUILDS "${root}/build" "${root}/build-windows")
endif()
foreach(build IN LISTS BUILDS)
    file(GLOB found "${build}/lib/libstockstill_client.so" "${build}/lib/libstockstill_client.dylib"
         "${build}/bin/stockstill_client.dll" "${build}/bin/libsodium.dll")
    list(APPEND libraries ${found})
endforeach()
if(NOT libraries)
    message(FATAL_ERROR "There is no client library in ${BUILDS}. Build the target stockstill_client first.")
endif()

get_filename_component(package "${PROJECT}/Packages/com.stockstill.client" ABSOLUTE)
file(COPY "${root}/LICENSE" "${root}/clients/unity/package.json" "${root}/clients/unity/Runtime"
     "${root}/clients/unity/Editor" DESTINATION "${package}")
file(GLOB binding "${root}/clients/csharp/Stockstill/*.cs" "${root}/clients/csharp/Stockstill/*.asmdef")
file(COPY ${binding} DESTINATION "${package}/Binding")

file(MAKE_DIRECTORY "${package}/Plugins/x86_64")
foreach(library IN LISTS libraries)
    get_filename_component(name "${library}" NAME)
    file(COPY_FILE "${library}" "${package}/Plugins/x86_64/${name}")
endforeach()

# Scenes and prefabs find a script by its GUID, so each gets the same one in every project.
file(GLOB_RECURSE scripts RELATIVE "${package}" "${package}/*.cs")
foreach(script IN LISTS scripts)
    if(NOT EXISTS "${package}/${script}.meta")
        string(MD5 guid "com.stockstill.client/${script}")
        file(WRITE "${package}/${script}.meta" "fileFormatVersion: 2\nguid: ${guid}\n")
    endif()
endforeach()
message(STATUS "Installed ${package}")
