// What --help prints.
#pragma once

#include <string>

#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {

/// Before the flags are parsed, while they hold their defaults. `words` call it, as "stockstill bench scale" does.
std::string help_text(const Subcommand& subcommand, const std::string& words);

}  // namespace stockstill::cli
