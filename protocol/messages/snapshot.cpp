#include "protocol/messages/snapshot.hpp"

#include <cstring>

#include "protocol/messages/brief.hpp"
#include "protocol/messages/notice_codec.hpp"
#include "protocol/messages/record.hpp"
#include "protocol/messages/soundness.hpp"

namespace stockstill::messages {
namespace {

static_assert(sizeof(PackedMotion) == sizeof(wire::Motion) && sizeof(PackedPosture) == sizeof(wire::Posture));

/// The packet, the snapshot's own table and the four vectors' lengths, with the worst padding.
constexpr std::size_t snapshot_frame_bytes = 188;
/// The packet and its three vectors' lengths, likewise.
constexpr std::size_t brief_frame_bytes = 72;
constexpr std::size_t level_round_bytes = 8;  // with its place in the table, and padding
constexpr std::size_t offset_bytes = sizeof(flatbuffers::uoffset_t);

flatbuffers::Offset<wire::Link> write_link(flatbuffers::FlatBufferBuilder& builder, const StatusUpdate& update) {
    if (!update.link) return {};
    const auto name = to_wire(builder, update.link->name);
    const wire::Vec3 from = to_wire(update.link->from);
    const wire::Vec3 to = to_wire(update.link->to);
    return wire::CreateLink(builder, update.status.link.index, name, static_cast<wire::LinkKind>(update.link->kind),
                            &from, &to, update.status.link.is_reversed);
}

flatbuffers::Offset<wire::Status> write_status(flatbuffers::FlatBufferBuilder& builder, const StatusUpdate& update,
                                               Tick now) {
    const auto age = [now](Tick tick) { return age_of(tick, now); };
    const Status& status = update.status;
    const bool is_attacking = status.attack_phase != AttackPhase::none;
    const Turn turn = status.turn.clip == TurnClip::none ? Turn{.start_tick = now} : status.turn;
    const Introduction introduction = update.introduction.value_or(Introduction{.since_tick = now});
    const auto name = to_wire(builder, introduction.name);
    const auto link = write_link(builder, update);
    return wire::CreateStatus(
        builder, static_cast<std::uint32_t>(update.agent), static_cast<wire::AgentState>(status.state),
        static_cast<wire::Reason>(status.reason), age(status.state_start_tick), status.health, status.jumps,
        status.placements, status.target, static_cast<wire::AttackPhase>(status.attack_phase),
        is_attacking ? age(status.attack_start_tick) : 0, status.look_at, static_cast<wire::TurnClip>(turn.clip),
        age(turn.start_tick), turn.start_yaw_deg, turn.angle_deg, name, introduction.archetype,
        age(introduction.since_tick), update.shared_delay_ms, status.can_be_held, status.activity, link);
}

StatusUpdate read_status(const wire::Status& table, Tick now) {
    StatusUpdate update{.agent = AgentId{table.agent()},
                        .status = {.state = known<AgentState>(table.state()),
                                   .reason = known<Reason>(table.reason()),
                                   .attack_phase = known<AttackPhase>(table.attack_phase()),
                                   .jumps = table.jumps(),
                                   .placements = table.placements(),
                                   .health = table.health(),
                                   .state_start_tick = now - table.state_age_ticks(),
                                   .target = table.target(),
                                   .look_at = table.look_at(),
                                   .can_be_held = table.can_be_held(),
                                   .activity = table.activity()},
                        .shared_delay_ms = table.shared_delay_ms()};
    if (update.status.attack_phase != AttackPhase::none)
        update.status.attack_start_tick = now - table.attack_age_ticks();
    if (const auto clip = known<TurnClip>(table.turn_clip()); clip != TurnClip::none) {
        update.status.turn = {clip, now - table.turn_age_ticks(), table.turn_start_yaw_deg(), table.turn_angle_deg()};
    }
    if (table.name() != nullptr)
        update.introduction = {table.name()->str(), table.archetype(), now - table.interest_age_ticks()};
    if (const wire::Link* link = table.link()) {
        update.status.link = {link->index(), link->is_reversed()};
        update.link = {from_wire(link->name()), known<LinkKind>(link->kind()), from_wire(link->from()),
                       from_wire(link->to())};
    }
    return update;
}

template <typename Wire, typename Packed>
flatbuffers::Offset<flatbuffers::Vector<const Wire*>> write_packed(flatbuffers::FlatBufferBuilder& builder,
                                                                   const std::vector<Packed>& list) {
    if (list.empty()) return {};
    // This only copies the bytes. CreateUninitializedVectorOfStructs would take a struct's size for its alignment.
    return builder.CreateVectorOfStructs(reinterpret_cast<const Wire*>(list.data()), list.size());
}

template <typename Wire, typename Packed>
void read_packed(const flatbuffers::Vector<const Wire*>* vector, std::vector<Packed>& list) {
    list.resize(size_of(vector));
    if (!list.empty()) std::memcpy(static_cast<void*>(list.data()), vector->Data(), list.size() * sizeof(Packed));
}

template <typename Table>
auto write_tables(flatbuffers::FlatBufferBuilder& builder, const std::vector<flatbuffers::Offset<Table>>& list) {
    return list.empty() ? decltype(builder.CreateVector(list)){} : builder.CreateVector(list);
}

/// False if it is malformed.
bool read_table(const wire::Snapshot& body, Snapshot& snapshot) {
    snapshot.header = {body.sequence(),
                       body.tick(),
                       body.round(),
                       body.round_ticks(),
                       body.is_paused(),
                       body.newest_input(),
                       body.echo_sent_s(),
                       body.echo_held_s(),
                       body.commands_taken(),
                       {body.health(), body.is_dead(), body.can_watch(), unpack_share(body.light()), body.is_hidden()},
                       body.level_round()};
    if (!is_sound(snapshot.header)) return false;
    read_packed(body.postures(), snapshot.postures);
    for (unsigned index = 0; index < size_of(body.statuses()); ++index)
        snapshot.statuses.push_back(read_status(*body.statuses()->Get(index), body.tick()));
    return true;
}

}  // namespace

struct SnapshotWriter::Buffers {
    flatbuffers::FlatBufferBuilder builder{2 * max_message_bytes};
    std::vector<flatbuffers::Offset<wire::Status>> statuses;
    std::vector<flatbuffers::Offset<wire::Notice>> notices;
    BriefWriter brief;
};

SnapshotWriter::SnapshotWriter() : buffers_(std::make_unique<Buffers>()) {}
SnapshotWriter::~SnapshotWriter() = default;

void SnapshotWriter::begin(const SnapshotHeader& header, std::uint8_t revision) {
    header_ = header;
    is_brief_ = revision >= 1;
    if (is_brief_) buffers_->brief.begin(header);
    size_ = is_brief_ ? brief_frame_bytes : snapshot_frame_bytes + (header.level_round == 0 ? 0 : level_round_bytes);
    brief_bytes_ = is_brief_ ? buffers_->brief.bytes().size() : 0;
    motions_.clear();
    postures_.clear();
    buffers_->builder.Clear();
    buffers_->statuses.clear();
    buffers_->notices.clear();
}

template <typename... Parts>
bool SnapshotWriter::add_to_brief(std::size_t other_bytes, const Parts&... parts) {
    if (!buffers_->brief.add(parts..., max_message_bytes - size_ - other_bytes)) return false;
    brief_bytes_ = buffers_->brief.bytes().size();
    return true;
}

bool SnapshotWriter::add(std::uint64_t number, const Notice& notice) {
    if (is_brief_) {
        if (const auto* event = std::get_if<Event>(&notice)) return add_to_brief(0, number, *event);
        if (const auto* motion = std::get_if<DoorMotion>(&notice)) return add_to_brief(0, number, *motion);
    }
    if (size() + size_bound(notice) > max_message_bytes) return false;
    const std::size_t before = buffers_->builder.GetSize();
    buffers_->notices.push_back(write_notice(buffers_->builder, number, notice));
    size_ += buffers_->builder.GetSize() - before + offset_bytes;
    return true;
}

bool SnapshotWriter::add(const PackedMotion& motion, const PackedPosture* posture, const StatusUpdate* status) {
    if (is_brief_) {
        if (size() + sizeof(motion) > max_message_bytes) return false;
        if ((posture != nullptr || status != nullptr) && !add_to_brief(sizeof(motion), posture, status)) return false;
        if (status != nullptr) last_status_bytes_ = buffers_->brief.last_status_bytes();
        size_ += sizeof(motion);
        motions_.push_back(motion);
        return true;
    }
    const std::size_t packed_bytes = sizeof(motion) + (posture == nullptr ? 0 : sizeof(*posture));
    const std::size_t link_bytes = status != nullptr && status->link ? most_link_bytes + status->link->name.size() : 0;
    const std::size_t table_bytes =
        status == nullptr ? 0 : most_status_bytes + (status->introduction ? status->introduction->name.size() : 0);
    if (size_ + packed_bytes + table_bytes + link_bytes > max_message_bytes) return false;
    size_ += packed_bytes;
    motions_.push_back(motion);
    if (posture != nullptr) postures_.push_back(*posture);
    if (status != nullptr) {
        const std::size_t before = buffers_->builder.GetSize();
        buffers_->statuses.push_back(write_status(buffers_->builder, *status, header_.tick));
        last_status_bytes_ = buffers_->builder.GetSize() - before + offset_bytes;
        size_ += last_status_bytes_;
    }
    return true;
}

ByteView SnapshotWriter::finish() {
    flatbuffers::FlatBufferBuilder& builder = buffers_->builder;
    const auto notices = write_tables(builder, buffers_->notices);
    const auto statuses = write_tables(builder, buffers_->statuses);
    const auto postures = write_packed<wire::Posture>(builder, postures_);
    const auto motions = write_packed<wire::Motion>(builder, motions_);
    if (is_brief_) {
        const auto brief = builder.CreateVector(buffers_->brief.bytes().data(), brief_bytes_);
        builder.Finish(
            wire::CreatePacket(builder, protocol_version, wire::Farewell::unknown, {}, {}, brief, motions, notices));
        return finished_bytes(builder);
    }
    const auto body = wire::CreateSnapshot(
        builder, header_.sequence, header_.tick, header_.round, header_.round_ticks, header_.is_paused,
        header_.newest_input, header_.echo_sent_s, header_.echo_held_s, header_.commands_taken, header_.vitals.health,
        header_.vitals.is_dead, header_.vitals.can_watch, motions, postures, statuses, notices, header_.level_round,
        pack_share(header_.vitals.light), header_.vitals.is_hidden);
    builder.Finish(wire::CreatePacket(builder, protocol_version, wire::Farewell::unknown, {}, body));
    return finished_bytes(builder);
}

bool decode(ByteView bytes, Snapshot& snapshot) {
    const auto* packet = verified<wire::Packet>(bytes);
    if (packet == nullptr) return false;
    snapshot.postures.clear();
    snapshot.statuses.clear();
    snapshot.notices.clear();
    const wire::Snapshot* body = packet->snapshot();
    const auto* notices = body != nullptr ? body->notices() : packet->notices();
    for (unsigned index = 0; index < size_of(notices); ++index) {
        auto notice = read_notice(*notices->Get(index));
        if (!notice) return false;
        snapshot.notices.push_back({notices->Get(index)->number(), std::move(*notice)});
    }
    read_packed(body != nullptr ? body->motions() : packet->motions(), snapshot.motions);
    const auto* brief = packet->brief();
    const bool is_read = body != nullptr ? read_table(*body, snapshot)
                                         : brief != nullptr && read_brief({brief->data(), brief->size()}, snapshot);
    const auto is_each_sound = [](const auto& list) {
        return std::ranges::all_of(list, [](const auto& item) { return is_sound(item); });
    };
    return is_read && is_each_sound(snapshot.postures) && is_each_sound(snapshot.statuses);
}

}  // namespace stockstill::messages
