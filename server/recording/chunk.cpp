#include "server/recording/chunk.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

namespace stockstill::recording {
namespace {

constexpr int compression_level = 3;
constexpr std::size_t checked_head_bytes = chunk_head_bytes - sizeof(std::uint32_t);

template <typename Number>
void put_little_endian(std::uint8_t*& at, Number value) {
    for (std::size_t byte = 0; byte < sizeof(Number); ++byte)
        *at++ = static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * byte));
}

template <typename Number>
Number take_little_endian(const std::uint8_t*& at) {
    std::uint64_t value = 0;
    for (std::size_t byte = 0; byte < sizeof(Number); ++byte) value |= std::uint64_t{*at++} << (8 * byte);
    return static_cast<Number>(value);
}

}  // namespace

Bytes preamble() {
    Bytes bytes(preamble_bytes, format_version);
    signature.copy(reinterpret_cast<char*>(bytes.data()), signature.size());
    return bytes;
}

std::uint32_t checksum_of(ByteView bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

Result<Bytes> pack_chunk(ChunkKind kind, Tick first_tick, std::uint32_t tick_count, ByteView plain) {
    if (plain.size() > max_chunk_bytes) return Error{"one part of it would be larger than 1 GiB"};
    Bytes chunk(chunk_head_bytes + ZSTD_compressBound(plain.size()));
    const std::size_t packed_bytes = ZSTD_compress(&chunk[chunk_head_bytes], chunk.size() - chunk_head_bytes,
                                                   plain.data(), plain.size(), compression_level);
    if (ZSTD_isError(packed_bytes) != 0)
        return Error{fmt::format("compression failed: {}", ZSTD_getErrorName(packed_bytes))};
    chunk.resize(chunk_head_bytes + packed_bytes);

    std::uint8_t* at = chunk.data();
    put_little_endian(at, kind);
    put_little_endian(at, tick_count);
    put_little_endian(at, first_tick);
    put_little_endian(at, static_cast<std::uint32_t>(packed_bytes));
    put_little_endian(at, static_cast<std::uint32_t>(plain.size()));
    put_little_endian(at, checksum_of(ByteView(chunk).subspan(chunk_head_bytes)));
    put_little_endian(at, checksum_of(ByteView(chunk).first(checked_head_bytes)));
    return chunk;
}

std::optional<ChunkHead> parse_chunk_head(const std::array<std::uint8_t, chunk_head_bytes>& bytes) {
    const std::uint8_t* at = bytes.data();
    ChunkHead head;
    head.kind = take_little_endian<ChunkKind>(at);
    head.tick_count = take_little_endian<std::uint32_t>(at);
    head.first_tick = take_little_endian<Tick>(at);
    head.packed_bytes = take_little_endian<std::uint32_t>(at);
    head.plain_bytes = take_little_endian<std::uint32_t>(at);
    head.checksum = take_little_endian<std::uint32_t>(at);
    if (take_little_endian<std::uint32_t>(at) != checksum_of(ByteView(bytes).first(checked_head_bytes))) return {};
    if (head.plain_bytes > max_chunk_bytes || head.packed_bytes > ZSTD_compressBound(head.plain_bytes)) return {};
    return head;
}

std::optional<Bytes> unpack_chunk(const ChunkHead& head, ByteView packed) {
    if (ZSTD_getFrameContentSize(packed.data(), packed.size()) != head.plain_bytes) return {};
    Bytes plain(head.plain_bytes);
    if (ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) != plain.size()) return {};
    return plain;
}

}  // namespace stockstill::recording
