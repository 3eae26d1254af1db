find_package(fmt REQUIRED)
find_package(TinyGLTF REQUIRED)

stockstill_library(level_mesh PUBLIC stockstill_level_files PRIVATE fmt::fmt TinyGLTF::TinyGLTF)
