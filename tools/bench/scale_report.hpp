// The scale benchmark's result, for people and for scripts.
#pragma once

#include <string>

#include "tools/bench/scale.hpp"

namespace stockstill::bench {

std::string text_report(const ScaleResult& result);
std::string json_report(const ScaleResult& result);

}  // namespace stockstill::bench
