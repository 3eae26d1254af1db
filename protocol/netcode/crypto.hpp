// The few libsodium primitives that netcode uses. A sealed text is its plain text's size plus `mac_bytes`.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "protocol/base/bytes.hpp"
#include "protocol/netcode/key.hpp"

namespace stockstill::netcode {

using TokenNonce = std::array<std::uint8_t, 24>;
using HashKey = std::array<std::uint8_t, 16>;

/// Lets libsodium pick its fastest code for this CPU. It may be called any number of times, from any thread.
void start_crypto();
void fill_random(std::span<std::uint8_t> bytes);
/// SipHash: whoever lacks the key cannot choose inputs that collide.
std::uint64_t keyed_hash(const HashKey& key, ByteView bytes);

/// ChaCha20-Poly1305, with a sequence number for the nonce.
void seal(const Key& key, std::uint64_t sequence, ByteView associated, ByteView plain, std::uint8_t* sealed);
bool unseal(const Key& key, std::uint64_t sequence, ByteView associated, ByteView sealed, std::uint8_t* plain);

/// XChaCha20-Poly1305, whose nonce is long enough to be random.
void seal(const Key& key, const TokenNonce& nonce, ByteView associated, ByteView plain, std::uint8_t* sealed);
bool unseal(const Key& key, const TokenNonce& nonce, ByteView associated, ByteView sealed, std::uint8_t* plain);

}  // namespace stockstill::netcode
