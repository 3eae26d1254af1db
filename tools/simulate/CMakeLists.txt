find_package(fmt REQUIRED)

stockstill_library(simulate PUBLIC stockstill_match stockstill_client_core stockstill_trace PRIVATE fmt::fmt)
