// Reads what was typed for a flag. CLI11 would take 010 for 8, wrap -1 round, and let NaN through a range.
#pragma once

#include <string>

#include "protocol/base/result.hpp"
#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {

/// For a flag of one number or one text.
Result<> set_value(const Flag& flag, const std::string& typed);

}  // namespace stockstill::cli
