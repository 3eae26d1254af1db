// The container: a signature, then compressed chunks that each carry their own checksums, so that whatever came before
// a crash or a bad sector can still be trusted. docs/recordings.md has the layout.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "protocol/base/bytes.hpp"
#include "protocol/base/ids.hpp"
#include "protocol/base/result.hpp"

namespace stockstill::recording {

/// The line ends show up a transfer in text mode.
constexpr std::string_view signature{"\x89Stockstill\r\n\x1a\n", 15};
/// The byte after the signature. It changes only when an older release could no longer read the file.
constexpr std::uint8_t format_version = 1;
constexpr std::size_t preamble_bytes = signature.size() + 1;

/// Append, never renumber. A reader skips the kinds that it does not know.
enum class ChunkKind : std::uint32_t { start = 1, scene, level, digest, moments, end };

constexpr std::size_t chunk_head_bytes = 32;
constexpr std::size_t max_chunk_bytes = std::size_t{1} << 30U;

struct ChunkHead {
    ChunkKind kind = ChunkKind::end;
    Tick first_tick = 0;
    std::uint32_t tick_count = 0;
    std::uint32_t packed_bytes = 0;
    std::uint32_t plain_bytes = 0;
    std::uint32_t checksum = 0;  // of the packed bytes
};

Bytes preamble();
std::uint32_t checksum_of(ByteView bytes);

/// The head and the body, ready to append.
Result<Bytes> pack_chunk(ChunkKind kind, Tick first_tick, std::uint32_t tick_count, ByteView plain);
/// None if the head's own checksum is wrong, or a size is past the limit.
std::optional<ChunkHead> parse_chunk_head(const std::array<std::uint8_t, chunk_head_bytes>& bytes);
std::optional<Bytes> unpack_chunk(const ChunkHead& head, ByteView packed);

}  // namespace stockstill::recording
