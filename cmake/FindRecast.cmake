# Debian ships Recast and Detour with no CMake package. Defines Recast::Recast, Recast::Detour and Recast::DetourCrowd.
include(FindPackageHandleStandardArgs)

find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
foreach(part Recast Detour DetourCrowd)
    find_library(Recast_${part}_LIBRARY ${part})
endforeach()
find_package_handle_standard_args(Recast REQUIRED_VARS Recast_INCLUDE_DIR Recast_Recast_LIBRARY Recast_Detour_LIBRARY
                                  Recast_DetourCrowd_LIBRARY)

foreach(part Recast Detour DetourCrowd)
    if(Recast_FOUND AND NOT TARGET Recast::${part})
        add_library(Recast::${part} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(Recast::${part} PROPERTIES IMPORTED_LOCATION ${Recast_${part}_LIBRARY}
                              INTERFACE_INCLUDE_DIRECTORIES ${Recast_INCLUDE_DIR})
    endif()
endforeach()
