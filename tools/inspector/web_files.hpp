// The files of web/, which embed.cmake compiles into the program.
#pragma once

#include <span>
#include <string_view>

namespace stockstill::inspector {

struct WebFile {
    std::string_view name;
    std::string_view content;
};

std::span<const WebFile> web_files();

}  // namespace stockstill::inspector
