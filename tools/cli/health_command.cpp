// `stockstill health`: asks a server how it is, so that a container's health check needs no other program.
#include <cstdio>
#include <memory>

#include "server/app/http_client.hpp"
#include "tools/cli/complaints.hpp"
#include "tools/cli/connection_flags.hpp"
#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {
namespace {

struct HealthOptions {
    std::string http = default_http_address;
    bool ready = false;
};

int run_health(const HealthOptions& options) {
    const Result<netcode::Address> address = address_flag("--http", options.http);
    if (!address) return complain(address.error(), exit_usage);
    // The variable is the server's own, which may well be a wildcard.
    const auto reply = app::HttpClient(callable(*address), std::chrono::seconds(2))
                           .call("GET", options.ready ? "/readyz" : "/healthz");
    if (!reply) return complain(reply.error());
    std::fputs(reply->body.c_str(), stdout);
    return reply->status == 200 ? exit_done : exit_failed;
}

}  // namespace

Subcommand describe_health() {
    const auto options = std::make_shared<HealthOptions>();
    return {"health",
            "Exit 0 if a running server is healthy, and 1 if not",
            {{.usage = "--http ADDR:PORT",
              .help = "The server's HTTP address",
              .value = &options->http,
              .variable = "STOCKSTILL_HTTP"},
             {"--ready", "Also require that the level is loaded", &options->ready}},
            [options] { return run_health(*options); }};
}

}  // namespace stockstill::cli
