// Describes a subcommand as plain data, so that only main.cpp has to compile the flag parser.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace stockstill::cli {

enum ExitStatus : int { exit_done = 0, exit_failed = 1, exit_usage = 2 };

struct Flag {
    std::string name;  // "--seconds", or "WORLD" for a positional argument
    std::string help;
    /// What it holds beforehand is the default. It must live as long as the subcommand's `run`.
    std::variant<bool*, std::int64_t*, std::uint64_t*, double*, std::string*, std::vector<std::string>*> value;
    std::optional<std::pair<double, double>> range;
    bool required = false;
    std::string variable;  // the environment variable that stands in for it
};

struct Subcommand {
    std::string name;  // "serve", or "bench scale" for one under another
    std::string summary;
    std::vector<Flag> flags;
    std::function<int()> run;
};

/// A file-scope `const Registration serve_command{describe_serve};` adds a subcommand to the program.
struct Registration {
    explicit Registration(Subcommand (*describe)()) noexcept;
};

}  // namespace stockstill::cli
