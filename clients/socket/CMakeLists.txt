stockstill_library(client_socket PUBLIC stockstill_netcode)
if(WIN32)
    target_compile_definitions(stockstill_client_socket PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
