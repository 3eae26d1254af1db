// Connect tokens: what a game's backend gives a client so that a server will admit it, once.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "protocol/base/bytes.hpp"
#include "protocol/base/ids.hpp"
#include "protocol/base/result.hpp"
#include "protocol/base/vocabulary.hpp"
#include "protocol/netcode/address.hpp"
#include "protocol/netcode/constants.hpp"
#include "protocol/netcode/key.hpp"

namespace stockstill::netcode {

/// Who the issuer says the bearer is. The bearer can neither read nor change it.
struct Identity {
    Role role = Role::player;
    PlayerId player = no_player;  // no_player asks the server for a new one

    bool operator==(const Identity&) const = default;
};

/// The player id in bytes 0 to 7 and the role in byte 8, so that all zeros is a new player.
using UserData = std::array<std::uint8_t, 256>;
UserData to_user_data(const Identity& identity);
Identity to_identity(const UserData& user_data);

struct TokenRequest {
    std::vector<Address> servers;  // tried in turn
    Identity identity;
    std::uint64_t now_unix_s = 0;
    std::uint32_t lifetime_s = default_token_lifetime_s;
    std::int32_t timeout_s = 5;  // the silence that ends the connection; negative for never, when debugging
};

/// The token's `token_bytes` bytes, with a fresh client id and fresh keys.
Result<Bytes> make_token(const Key& key, const TokenRequest& request);

}  // namespace stockstill::netcode
