// Writes a key or a token where only its owner can read it.
#pragma once

#include <string>
#include <string_view>

#include "protocol/base/result.hpp"

namespace stockstill::cli {

enum class IfItExists : bool { refuse, replace };

/// To standard output if the path is empty.
Result<> write_secret(const std::string& path, std::string_view content, IfItExists policy);

}  // namespace stockstill::cli
