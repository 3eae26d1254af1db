// Makes tokens for the C API, and reads those that a game hands in.
#pragma once

#include <stockstill/client.h>

#include "protocol/netcode/token.hpp"

namespace stockstill::c_api {

/// A checked token request, from which any number of tokens can be made.
class Mint {
public:
    explicit Mint(const stockstill_token_request& request);

    /// `later_s` moves on the time that the request gave, if it gave one.
    Bytes make_token(double later_s = 0) const;
    void set_player(PlayerId player) { request_.identity.player = player; }

private:
    netcode::Key key_;
    netcode::TokenRequest request_;
};

/// From raw bytes or base64.
Bytes checked_token(ByteView given);
/// The silence after which the server drops the bearer of a checked token; infinite for never.
double timeout_s_of(ByteView token);

}  // namespace stockstill::c_api
