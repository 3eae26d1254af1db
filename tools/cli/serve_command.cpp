// `stockstill serve`: the dedicated server.
#include <memory>

#include "tools/cli/server_flags.hpp"
#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {
namespace {

Subcommand describe_serve() {
    const auto server = std::make_shared<ServerFlags>();
    return {"serve", "Run the dedicated server", server->flags(), [server] { return server->run(); }};
}

const Registration serve_command{describe_serve};

}  // namespace
}  // namespace stockstill::cli
