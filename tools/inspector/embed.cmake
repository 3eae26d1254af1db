# Writes OUTPUT, a C++ file that defines the `web_files` of web_files.hpp with the bytes of FILES.
set(arrays "")
set(entries "")
foreach(file ${FILES})
    get_filename_component(name ${file} NAME)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND arrays "const char ${identifier}[] = {${bytes}};\n")
    string(APPEND entries "    {\"${name}\", {${identifier}, sizeof ${identifier}}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"tools/inspector/web_files.hpp\"
namespace stockstill::inspector {
namespace {
${arrays}const WebFile all_files[] = {
${entries}};
}
std::span<const WebFile> web_files() { return all_files; }
}
")
