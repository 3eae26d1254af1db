#include "server/recording/codec.hpp"

#include "server/recording/stored.hpp"

namespace stockstill::recording {
namespace {

constexpr std::size_t max_ticks_per_chunk = 65'536;

Offset<stored::Drawn> store_drawn(Builder& builder, const view::Drawn& drawn) {
    const auto player = store_text(builder, drawn.player);
    const auto names = store_tables(builder, drawn.agents,
                                    [](Builder& into, const auto& agent) { return store_text(into, agent.first); });
    const auto positions =
        store_structs(builder, drawn.agents, [](const auto& agent) { return store_point(agent.second); });
    return stored::CreateDrawn(builder, player, names, positions);
}

view::Drawn load_drawn(const stored::Drawn& drawn) {
    const std::vector<Vec3> positions = load_all(drawn.positions(), load_point, max_agents);
    view::Drawn loaded{.player = load_text(drawn.player())};
    require(positions.size() == (drawn.agents() != nullptr ? drawn.agents()->size() : 0));
    for (flatbuffers::uoffset_t index = 0; index < positions.size(); ++index)
        loaded.agents.emplace_back(load_text(drawn.agents()->Get(index)), positions[index]);
    return loaded;
}

}  // namespace

Bytes encode(const Start& start) {
    Builder builder;
    const auto release = store_text(builder, start.release);
    const auto names = store_tables(builder, start.names, [](Builder& into, const auto& entry) {
        return stored::CreatePlayerName(into, entry.first, store_text(into, entry.second));
    });
    const auto tick_hz = static_cast<std::uint16_t>(start.tick_hz);
    return finish_buffer(builder, stored::CreateStart(builder, release, tick_hz, start.seed, start.start_tick, names));
}

std::optional<Start> decode_start(ByteView bytes) {
    return decode<stored::Start>(bytes, [](const stored::Start& start) {
        require(start.tick_hz() > 0);
        const auto names = load_all(start.names(), [](const stored::PlayerName& entry) {
            return std::pair(entry.player(), load_text(entry.name()));
        });
        return Start{.release = load_text(start.release()),
                     .tick_hz = start.tick_hz(),
                     .seed = start.seed(),
                     .start_tick = load_tick(start.start_tick()),
                     .names = {names.begin(), names.end()}};
    });
}

Bytes encode(const Digest& digest) {
    Builder builder;
    const auto events = store_tables(builder, digest.events, store_event);
    return finish_buffer(builder, stored::CreateDigest(builder, events, builder.CreateVector(digest.durations_s)));
}

std::optional<Digest> decode_digest(ByteView bytes) {
    return decode<stored::Digest>(bytes, [](const stored::Digest& digest) {
        return Digest{load_all(digest.events(), load_event), load_numbers(digest.durations_s(), max_ticks_per_chunk)};
    });
}

struct MomentEncoder::Buffer {
    Builder builder;
    std::vector<Offset<stored::Moment>> moments;
};

MomentEncoder::MomentEncoder() : buffer_(std::make_unique<Buffer>()) {}
MomentEncoder::~MomentEncoder() = default;

void MomentEncoder::add(const Moment& moment) {
    Builder& builder = buffer_->builder;
    const auto inputs = store_inputs(builder, moment.inputs);
    const auto frame = store_frame(builder, moment.frame);
    const auto drawn = store_tables(builder, moment.drawn, store_drawn);
    buffer_->moments.push_back(stored::CreateMoment(builder, inputs, moment.state_hash, frame, drawn));
}

std::size_t MomentEncoder::size_bytes() const {
    return buffer_->builder.GetSize();
}

Bytes MomentEncoder::take() {
    Builder& builder = buffer_->builder;
    Bytes bytes = finish_buffer(builder, stored::CreateMoments(builder, builder.CreateVector(buffer_->moments)));
    builder.Clear();
    buffer_->moments.clear();
    return bytes;
}

std::optional<std::vector<Moment>> decode_moments(ByteView bytes, Tick first_tick, int tick_hz) {
    return decode<stored::Moments>(bytes, [&](const stored::Moments& chunk) {
        Tick tick = first_tick;
        const auto load_moment = [&](const stored::Moment& moment) {
            return Moment{.inputs = load_inputs(*moment.inputs()),
                          .state_hash = moment.state_hash(),
                          .frame = load_frame(*moment.frame(), tick++, tick_hz),
                          .drawn = load_all(moment.drawn(), load_drawn)};
        };
        return load_all(chunk.moments(), load_moment, max_ticks_per_chunk);
    });
}

}  // namespace stockstill::recording
