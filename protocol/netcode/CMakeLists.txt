find_package(Sodium REQUIRED)

stockstill_library(netcode PUBLIC stockstill_base PRIVATE Sodium::Sodium)
