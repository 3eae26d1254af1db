// Parses the command line and runs the subcommand that it names.
#include <algorithm>
#include <cmath>
#include <iostream>

#include <CLI/CLI.hpp>

#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {
namespace {

std::vector<Subcommand (*)()>& registered() {
    static std::vector<Subcommand (*)()> describers;
    return describers;
}

/// CLI11's own range check lets NaN through.
CLI::Validator within(double low, double high) {
    std::ostringstream text;
    text.precision(12);
    text << low << " to " << high;
    const auto check = [low, high, range = text.str()](const std::string& typed) {
        char* end = nullptr;
        const double value = std::strtod(typed.c_str(), &end);
        const bool fits = !typed.empty() && *end == '\0' && value >= low && value <= high;
        return fits ? std::string() : typed + " is not a number from " + range;
    };
    return {check, text.str()};
}

void add_flag(CLI::App& app, const Flag& flag) {
    const auto add = [&]<typename T>(T* value) {
        if constexpr (std::is_same_v<T, bool>) {
            return app.add_flag(flag.name, *value, flag.help);
        } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
            return app.add_option(flag.name, *value, flag.help)->allow_extra_args(false);
        } else {
            CLI::Option* added = app.add_option(flag.name, *value, flag.help);
            return flag.required ? added : added->capture_default_str();
        }
    };
    CLI::Option* option = std::visit(add, flag.value);
    option->required(flag.required);
    if (flag.range) option->check(within(flag.range->first, flag.range->second));
    if (!flag.variable.empty()) option->envname(flag.variable);
}

CLI::App* add_subcommand(CLI::App& program, const Subcommand& subcommand) {
    CLI::App* parent = &program;
    std::string name = subcommand.name;
    if (const std::size_t space = name.find(' '); space != std::string::npos) {
        const std::string group = name.substr(0, space);
        const auto found = program.get_subcommands([&](CLI::App* app) { return app->get_name() == group; });
        parent = found.empty() ? program.add_subcommand(group, "Run a benchmark")->require_subcommand(1) : found[0];
        name.erase(0, space + 1);
    }
    CLI::App* app = parent->add_subcommand(name, subcommand.summary);
    for (const Flag& flag : subcommand.flags) add_flag(*app, flag);
    return app;
}

int run_program(int argc, char** argv) {
    CLI::App program("Stockstill: server-authoritative guards and stalkers for multiplayer games", "stockstill");
    program.set_version_flag("--version", "stockstill " STOCKSTILL_VERSION);
    program.require_subcommand(0, 1);

    std::vector<Subcommand> subcommands;
    for (const auto describe : registered()) subcommands.push_back(describe());
    std::ranges::sort(subcommands, {}, &Subcommand::name);
    std::vector<CLI::App*> apps;
    apps.reserve(subcommands.size());
    for (const Subcommand& subcommand : subcommands) apps.push_back(add_subcommand(program, subcommand));

    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? exit_done : exit_usage;
    }
    for (std::size_t index = 0; index < apps.size(); ++index) {
        if (apps[index]->parsed()) return subcommands[index].run();
    }
    std::cerr << program.help();
    return exit_usage;
}

}  // namespace

Registration::Registration(Subcommand (*describe)()) noexcept {
    registered().push_back(describe);
}

}  // namespace stockstill::cli

int main(int argc, char** argv) {
    try {
        return stockstill::cli::run_program(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "stockstill: " << error.what() << '\n';
        return stockstill::cli::exit_failed;
    }
}
