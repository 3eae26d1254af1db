// A load test's progress and result, for people and for scripts.
#pragma once

#include <string>

#include "tools/bots/measures.hpp"
#include "tools/bots/verdict.hpp"

namespace stockstill::bots {

/// One line, with no line break.
std::string progress_line(const Measures& measures);
std::string text_report(const Measures& measures, const TestVerdict& verdict);
std::string json_report(const Measures& measures, const TestVerdict& verdict);

}  // namespace stockstill::bots
