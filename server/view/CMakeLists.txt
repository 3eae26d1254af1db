stockstill_library(view PUBLIC stockstill_sim)
