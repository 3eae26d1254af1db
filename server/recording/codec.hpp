// Between a recording's plain values and the FlatBuffers in its chunks. Decoding trusts nothing: it gives none for
// bytes that are malformed or that hold what no server could have written.
#pragma once

#include <memory>
#include <optional>

#include "protocol/base/bytes.hpp"
#include "server/recording/contents.hpp"
#include "server/view/scene.hpp"

namespace stockstill::recording {

Bytes encode(const Start& start);
Bytes encode(const view::Scene& scene);
Bytes encode(const Digest& digest);

std::optional<Start> decode_start(ByteView bytes);
std::optional<view::Scene> decode_scene(ByteView bytes);
std::optional<Digest> decode_digest(ByteView bytes);
std::optional<std::vector<Moment>> decode_moments(ByteView bytes, Tick first_tick, int tick_hz);

/// Encodes moments as they come, so that they need not be kept until their chunk is full.
class MomentEncoder {
public:
    MomentEncoder();
    ~MomentEncoder();

    void add(const Moment& moment);
    std::size_t size_bytes() const;
    /// Leaves it empty.
    Bytes take();

private:
    struct Buffer;
    std::unique_ptr<Buffer> buffer_;
};

}  // namespace stockstill::recording
