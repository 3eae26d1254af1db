// The inside of a connect token, as the client and the server each see it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "protocol/netcode/crypto.hpp"
#include "protocol/netcode/token.hpp"

namespace stockstill::netcode {

/// Written twice in a token: in the clear for the client, and sealed for the server.
struct Terms {
    std::int32_t timeout_s = 0;
    std::uint32_t server_count = 0;
    std::array<Address, max_token_servers> servers{};
    Key client_to_server{};
    Key server_to_client{};
};

/// What only the issuer and the server can read.
struct PrivateToken {
    std::uint64_t client_id = 0;
    Terms terms;
    UserData user_data{};
};

/// A private token as the client passes it on.
struct SealedToken {
    std::uint64_t protocol = protocol_id;
    std::uint64_t expiry_unix_s = 0;
    TokenNonce nonce{};
    std::array<std::uint8_t, 1024> bytes{};
};

struct ConnectToken {
    std::uint64_t created_unix_s = 0;
    SealedToken sealed;
    Terms terms;
};

Bytes write_token(const Key& key, const PrivateToken& secret, std::uint64_t created_unix_s,
                  std::uint64_t expiry_unix_s);
std::optional<ConnectToken> read_token(ByteView bytes);
/// Nothing, if the token was sealed with another key, was altered, or is malformed.
std::optional<PrivateToken> unseal_token(const Key& key, const SealedToken& sealed);

using RequestPacket = std::array<std::uint8_t, 1078>;
RequestPacket write_request(const SealedToken& sealed);
std::optional<SealedToken> read_request(ByteView datagram);

}  // namespace stockstill::netcode
