find_package(fmt REQUIRED)

stockstill_library(fairness PUBLIC stockstill_simulate PRIVATE fmt::fmt)
