// Tells the user what went wrong, on standard error.
#pragma once

#include <span>

#include <fmt/format.h>

#include "protocol/base/result.hpp"
#include "server/level/files/problem.hpp"
#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {

/// Returns the status.
inline int complain(const Error& error, ExitStatus status = exit_failed) {
    fmt::print(stderr, "stockstill: {}\n", error.message);
    return status;
}

inline void print_problems(std::span<const level::Problem> problems) {
    for (const level::Problem& problem : problems) fmt::print(stderr, "{}\n", to_string(problem));
}

}  // namespace stockstill::cli
