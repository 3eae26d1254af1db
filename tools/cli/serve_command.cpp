// `stockstill serve`: the dedicated server.
#include <memory>

#include "tools/cli/record_flag.hpp"
#include "tools/cli/server_flags.hpp"
#include "tools/cli/subcommand.hpp"
#include "tools/inspector/monitor.hpp"

namespace stockstill::cli {
namespace {

Subcommand describe_serve() {
    const auto server = std::make_shared<ServerFlags>();
    const auto monitor = std::make_shared<inspector::MonitorConfig>();
    std::vector<Flag> flags = server->flags();
    flags.push_back(record_flag(monitor->record_path, "STOCKSTILL_RECORD"));
    flags.push_back({.name = "--inspector",
                     .help = "Serve the read-only inspector at the HTTP address. It shows where everything is",
                     .value = &monitor->serves_page,
                     .variable = "STOCKSTILL_INSPECTOR"});
    const auto add_monitor = [monitor](app::ServerConfig& config) -> Result<> {
        if (monitor->serves_page && !config.http) return Error{"--inspector needs an --http address"};
        config.extensions.push_back(inspector::make_monitor(*monitor));
        return Done{};
    };
    return {"serve", "Run the dedicated server", flags, [server, add_monitor] { return server->run(add_monitor); }};
}

const Registration serve_command{describe_serve};

}  // namespace
}  // namespace stockstill::cli
