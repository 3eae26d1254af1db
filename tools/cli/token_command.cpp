// `stockstill token`: makes a connect token, as a game's backend would.
#include <memory>

#include "protocol/netcode/token.hpp"
#include "server/app/clocks.hpp"
#include "tools/cli/complaints.hpp"
#include "tools/cli/connection_flags.hpp"
#include "tools/cli/secret_file.hpp"
#include "tools/cli/subcommand.hpp"

namespace stockstill::cli {
namespace {

struct TokenOptions {
    KeyFlag key;
    std::vector<std::string> servers;
    std::string role = "player";
    PlayerId player = no_player;
    std::int64_t lifetime_s = netcode::TokenRequest().lifetime_s;
    std::int64_t timeout_s = netcode::TokenRequest().timeout_s;
    std::string output;
};

int run_token(TokenOptions options) {
    const std::optional<Role> role = enum_named<Role>(options.role);
    if (!role) return complain({"--role is player, host or spectator, not " + options.role}, exit_usage);
    if (options.timeout_s == 0) return complain({"--timeout-s is at least 1, or -1 for never"}, exit_usage);
    if (options.servers.empty()) options.servers = {default_server_address};
    const auto servers = address_flags("--server", options.servers);
    if (!servers) return complain(servers.error(), exit_usage);
    const Result<netcode::Key> key = options.key.load();
    if (!key) return complain(key.error());

    const Result<Bytes> token = netcode::make_token(*key, {.servers = *servers,
                                                           .identity = {*role, options.player},
                                                           .now_unix_s = app::unix_now_s(),
                                                           .lifetime_s = static_cast<std::uint32_t>(options.lifetime_s),
                                                           .timeout_s = static_cast<std::int32_t>(options.timeout_s)});
    if (!token) return complain(token.error(), exit_usage);
    const std::string content =
        options.output.empty() ? netcode::to_base64(*token) + '\n' : std::string(token->begin(), token->end());
    const Result<> written = write_secret(options.output, content, IfItExists::replace);
    return written ? exit_done : complain(written.error());
}

}  // namespace

Subcommand describe_token() {
    const auto options = std::make_shared<TokenOptions>();
    return {
        "token",
        "Make a connect token, good for one connection, in base64",
        {options->key.flag(),
         {"--server ADDR:PORT", "What the client calls; repeat it for fallbacks. Without it, 127.0.0.1:7717",
          &options->servers},
         {"--role ROLE", "player, host or spectator", &options->role},
         {"--player ID", "The game's own id for the player; 0 lets the server choose", &options->player},
         token_lifetime_flag(options->lifetime_s),
         {"--timeout-s N", "The silence that ends the connection; -1 for never", &options->timeout_s, {{-1, 86'400}}},
         {"--output FILE", "Write its 2048 bytes to this file instead", &options->output}},
        [options] { return run_token(*options); }};
}

}  // namespace stockstill::cli
