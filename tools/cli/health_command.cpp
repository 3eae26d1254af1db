// `stockstill health`: asks a server how it is, so that a container's health check needs no other program.
#include <cstdio>
#include <memory>

#include "server/app/http_client.hpp"
#include "tools/cli/connection_flags.hpp"
#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {
namespace {

struct HealthOptions {
    std::string http = default_http_address;
    bool ready = false;
};

int run_health(const HealthOptions& options) {
    Result<netcode::Address> address = address_flag("--http", options.http);
    if (!address) return complain(address.error(), exit_usage);
    // The variable is the server's own, which may well be a wildcard.
    if (is_wildcard(*address)) *address = {netcode::Address::Family::ipv4, {127, 0, 0, 1}, address->port};

    const auto reply =
        app::HttpClient(*address, std::chrono::seconds(2)).call("GET", options.ready ? "/readyz" : "/healthz");
    if (!reply) return complain(reply.error());
    std::fputs(reply->body.c_str(), stdout);
    return reply->status == 200 ? exit_done : exit_failed;
}

Subcommand describe_health() {
    const auto options = std::make_shared<HealthOptions>();
    return {"health",
            "Exit 0 if a running server is healthy, and 1 if not",
            {{.name = "--http",
              .help = "The server's HTTP address",
              .value = &options->http,
              .variable = "STOCKSTILL_HTTP"},
             {"--ready", "Also require that the level is loaded", &options->ready}},
            [options] { return run_health(*options); }};
}

const Registration health_command{describe_health};

}  // namespace
}  // namespace stockstill::cli
