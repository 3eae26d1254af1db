#include "protocol/netcode/token.hpp"

#include <algorithm>

#include "protocol/netcode/token_layout.hpp"
#include "protocol/netcode/wire.hpp"

namespace stockstill::netcode {
namespace {

constexpr std::array roles_by_code{Role::player, Role::host, Role::spectator};

std::uint64_t random_client_id() {
    std::array<std::uint8_t, 8> bytes{};
    fill_random(bytes);
    return WireReader(bytes).take<std::uint64_t>();
}

}  // namespace

UserData to_user_data(const Identity& identity) {
    const auto index = std::ranges::find(roles_by_code, identity.role) - roles_by_code.begin();
    const auto code = static_cast<std::uint8_t>(identity.role == Role::unknown ? 0xFF : index);
    UserData user_data{};
    WireWriter(user_data).put(identity.player).put(code);
    return user_data;
}

Identity to_identity(const UserData& user_data) {
    WireReader reader(user_data);
    const auto player = reader.take<PlayerId>();
    const auto code = reader.take<std::uint8_t>();
    return {code < roles_by_code.size() ? roles_by_code[code] : Role::unknown, player};
}

Result<Bytes> make_token(const Key& key, const TokenRequest& request) {
    if (request.servers.empty() || request.servers.size() > max_token_servers) {
        return Error{"a token names from 1 to 32 servers, not " + std::to_string(request.servers.size())};
    }
    for (const Address& server : request.servers) {
        if (server.family == Address::Family::none || is_wildcard(server) || server.port == 0) {
            return Error{"no client can send to " + to_string(server) +
                         ": name the address and port that clients call"};
        }
    }
    if (request.lifetime_s == 0) return Error{"a token's lifetime must be at least one second"};

    PrivateToken secret{.client_id = random_client_id(),
                        .terms = {.timeout_s = request.timeout_s,
                                  .server_count = static_cast<std::uint32_t>(request.servers.size()),
                                  .client_to_server = generate_key(),
                                  .server_to_client = generate_key()},
                        .user_data = to_user_data(request.identity)};
    std::ranges::copy(request.servers, secret.terms.servers.begin());
    return write_token(key, secret, request.now_unix_s, request.now_unix_s + request.lifetime_s);
}

}  // namespace stockstill::netcode
