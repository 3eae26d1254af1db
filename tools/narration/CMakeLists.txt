find_package(fmt REQUIRED)

stockstill_library(narration PUBLIC stockstill_app stockstill_bots PRIVATE fmt::fmt)
