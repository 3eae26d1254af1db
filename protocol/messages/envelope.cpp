#include "protocol/messages/envelope.hpp"

#include "protocol/messages/conversions.hpp"

namespace stockstill::messages {

std::optional<Envelope> decode_envelope(ByteView bytes) {
    const auto* envelope = verified<wire::Envelope>(bytes);
    if (envelope == nullptr) return std::nullopt;
    return Envelope{envelope->version(), known<Farewell>(envelope->farewell())};
}

Bytes encode(const Envelope& envelope) {
    flatbuffers::FlatBufferBuilder builder(64);
    builder.Finish(wire::CreateEnvelope(builder, envelope.version, static_cast<wire::Farewell>(envelope.farewell)));
    const ByteView bytes = finished_bytes(builder);
    return {bytes.begin(), bytes.end()};
}

}  // namespace stockstill::messages
