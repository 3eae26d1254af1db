#include "protocol/netcode/crypto.hpp"

#include <cstdlib>

#include <sodium.h>

#include "protocol/netcode/wire.hpp"

namespace stockstill::netcode {
namespace {

std::array<std::uint8_t, 12> nonce_of(std::uint64_t sequence) {
    std::array<std::uint8_t, 12> nonce{};
    WireWriter(nonce).put(std::uint32_t{0}).put(sequence);
    return nonce;
}

}  // namespace

void start_crypto() {
    // It fails only where the system has no source of randomness, and then nothing would be secret.
    if (sodium_init() < 0) std::abort();
}

void fill_random(std::span<std::uint8_t> bytes) {
    start_crypto();
    randombytes_buf(bytes.data(), bytes.size());
}

std::uint64_t keyed_hash(const HashKey& key, ByteView bytes) {
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), bytes.data(), bytes.size(), key.data());
    return WireReader(hash).take<std::uint64_t>();
}

void seal(const Key& key, std::uint64_t sequence, ByteView associated, ByteView plain, std::uint8_t* sealed) {
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, nullptr, plain.data(), plain.size(), associated.data(),
                                              associated.size(), nullptr, nonce_of(sequence).data(), key.data());
}

bool unseal(const Key& key, std::uint64_t sequence, ByteView associated, ByteView sealed, std::uint8_t* plain) {
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, nullptr, nullptr, sealed.data(), sealed.size(),
                                                     associated.data(), associated.size(), nonce_of(sequence).data(),
                                                     key.data()) == 0;
}

void seal(const Key& key, const TokenNonce& nonce, ByteView associated, ByteView plain, std::uint8_t* sealed) {
    crypto_aead_xchacha20poly1305_ietf_encrypt(sealed, nullptr, plain.data(), plain.size(), associated.data(),
                                               associated.size(), nullptr, nonce.data(), key.data());
}

bool unseal(const Key& key, const TokenNonce& nonce, ByteView associated, ByteView sealed, std::uint8_t* plain) {
    return crypto_aead_xchacha20poly1305_ietf_decrypt(plain, nullptr, nullptr, sealed.data(), sealed.size(),
                                                      associated.data(), associated.size(), nonce.data(),
                                                      key.data()) == 0;
}

}  // namespace stockstill::netcode
