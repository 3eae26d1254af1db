#include "tools/cli/help.hpp"

#include <fmt/format.h>

namespace stockstill::cli {
namespace {

/// Empty for a flag that has none to show.
std::string default_of(const Flag& flag) {
    const auto as_typed = []<typename Value>(const Value* value) -> std::string {
        constexpr bool is_number = std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>;
        if constexpr (is_number || std::is_same_v<Value, std::string>) return fmt::format("{}", *value);
        return "";
    };
    return flag.required ? "" : std::visit(as_typed, flag.value);
}

std::string help_for_flag(const Flag& flag) {
    std::string notes;
    if (flag.required) notes += " [required]";
    if (const std::string value = default_of(flag); !value.empty()) notes += fmt::format(" [default: {}]", value);
    if (flag.range && flag.range->second < no_real_limit) {
        notes += fmt::format(" [{} to {}]", flag.range->first, flag.range->second);
    }
    if (!flag.variable.empty()) notes += fmt::format(" [variable: {}]", flag.variable);
    return fmt::format("  {}{}\n      {}\n", flag.usage, notes, flag.help);
}

std::string help_for_flags(const Subcommand& subcommand, const std::string& words) {
    std::string usage = "Usage: " + words;
    std::string list;
    for (const Flag& flag : subcommand.flags) {
        if (flag.required) {
            usage += ' ' + flag.usage;
        } else if (!flag.usage.starts_with('-')) {
            usage += fmt::format(" [{}]", flag.usage);
        }
        list += help_for_flag(flag);
    }
    return fmt::format("{} [FLAGS]\n\n{}", usage, list);
}

std::string help_for_subcommands(const Subcommand& subcommand, const std::string& words) {
    std::string list;
    for (const Subcommand& inner : subcommand.subcommands)
        list += fmt::format("  {:10}{}\n", inner.name, inner.summary);
    return fmt::format(
        "Usage: {} SUBCOMMAND [FLAGS]\n\n{}\nEach has its own --help, and `stockstill --version` names the release.\n"
        "The exit status is 0 when done, 1 for bad input or a failed check, and 2 for wrong usage.\n",
        words, list);
}

}  // namespace

std::string help_text(const Subcommand& subcommand, const std::string& words) {
    const bool is_group = !subcommand.subcommands.empty();
    return fmt::format("{}\n\n{}", subcommand.summary,
                       is_group ? help_for_subcommands(subcommand, words) : help_for_flags(subcommand, words));
}

}  // namespace stockstill::cli
