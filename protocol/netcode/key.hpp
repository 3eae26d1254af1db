// The secret that a server shares with whoever issues its tokens, and how keys and tokens are written as text.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/base/bytes.hpp"
#include "protocol/base/result.hpp"

namespace stockstill::netcode {

using Key = std::array<std::uint8_t, 32>;

/// Known to everyone, so it keeps nobody out: for trying things on one machine.
Key development_key();
Key generate_key();

/// Reads a key in base64 or hexadecimal. The error never quotes the text.
Result<Key> parse_key(std::string_view text);

std::string to_base64(ByteView bytes);
/// White space and a byte-order mark are skipped.
Result<Bytes> from_base64(std::string_view text);

}  // namespace stockstill::netcode
