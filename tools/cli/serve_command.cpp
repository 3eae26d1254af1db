// `stockstill serve`: the dedicated server.
#include <memory>

#include "tools/cli/complaints.hpp"
#include "tools/cli/record_flag.hpp"
#include "tools/cli/server_flags.hpp"
#include "tools/cli/subcommand.hpp"
#include "tools/inspector/monitor.hpp"

namespace stockstill::cli {

Subcommand describe_serve() {
    const auto server = std::make_shared<ServerFlags>();
    const auto monitor = std::make_shared<inspector::MonitorConfig>();
    std::vector<Flag> flags = server->flags();
    flags.push_back(record_flag(monitor->record_path, "STOCKSTILL_RECORD"));
    flags.push_back({.usage = "--inspector",
                     .help = "Serve the read-only inspector at the HTTP address. It shows where everything is",
                     .value = &monitor->serves_page,
                     .variable = "STOCKSTILL_INSPECTOR"});
    const auto add_monitor = [monitor](app::ServerConfig& config) -> Result<> {
        config.extensions.push_back(inspector::make_monitor(*monitor));
        return Done{};
    };
    const auto run = [server, monitor, add_monitor] {
        if (monitor->serves_page && server->http == "off")
            return complain({"--inspector needs an --http address"}, exit_usage);
        return server->run(add_monitor);
    };
    return {"serve", "Run the dedicated server", flags, run};
}

}  // namespace stockstill::cli
