// The flag that `serve`, `demo` and `simulate` share for making a recording.
#pragma once

#include <string>

#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {

inline Flag record_flag(std::string& path, const std::string& variable = "") {
    return {.usage = "--record FILE",
            .help = "Record the match to this file, for `stockstill replay`",
            .value = &path,
            .variable = variable};
}

}  // namespace stockstill::cli
