#include "protocol/messages/brief.hpp"

#include "protocol/messages/record.hpp"
#include "protocol/messages/soundness.hpp"

namespace stockstill::messages {
namespace {

/// The four after `status` add to the last status.
enum class Kind : std::uint8_t { posture, status, attack, turn, introduction, link, event, door_motion };

// The fields of each kind, in their order on the wire: see docs/protocol.md. Those most often present come first.

void header_fields(auto& record, auto& header, auto& light) {
    record.field(header.sequence);
    record.field(header.tick);
    record.field(header.round, 1);
    record.field(header.round_ticks);
    record.field(header.newest_input);
    record.field(header.echo_sent_s);
    record.field(header.echo_held_s);
    record.field(header.commands_taken);
    record.field(header.vitals.health);
    record.field(light, UINT8_MAX);
    record.field(header.vitals.is_dead);
    record.field(header.vitals.can_watch, true);
    record.field(header.vitals.is_hidden);
    record.field(header.is_paused);
    record.field(header.level_round);
}

void posture_fields(auto& record, auto& posture) {
    record.field(posture.slot);
    record.field(posture.head_yaw_cdeg);
    record.field(posture.head_pitch_cdeg);
    record.field(posture.lean);
    record.field(posture.turn_progress);
    record.field(posture.look_point);
}

void status_fields(auto& record, auto& update, Tick now) {
    record.field(update.agent);
    record.field(update.status.state);
    record.field(update.status.reason);
    record.age(update.status.state_start_tick, now);
    record.field(update.status.health);
    record.field(update.status.target);
    record.field(update.status.activity);
    record.field(update.status.look_at);
    record.field(update.status.jumps);
    record.field(update.status.placements);
    record.field(update.shared_delay_ms);
    record.field(update.status.can_be_held, true);
}

void attack_fields(auto& record, auto& status, Tick now) {
    record.field(status.attack_phase);
    record.age(status.attack_start_tick, now);
}

void turn_fields(auto& record, auto& turn, Tick now) {
    record.field(turn.clip);
    record.age(turn.start_tick, now);
    record.field(turn.start_yaw_deg);
    record.field(turn.angle_deg);
}

void introduction_fields(auto& record, auto& introduction, Tick now) {
    record.field(introduction.name);
    record.field(introduction.archetype);
    record.age(introduction.since_tick, now);
}

void link_fields(auto& record, auto& use, auto& link) {
    record.field(use.index);
    record.field(use.is_reversed);
    record.field(link.name);
    record.field(link.kind);
    record.field(link.from);
    record.field(link.to);
}

void event_fields(auto& record, auto& event, Tick now) {
    record.field(event.type);
    record.age(event.tick, now);
    record.field(event.agent);
    record.field(event.player);
    record.field(event.from);
    record.field(event.to);
    record.field(event.reason);
    record.field(event.door, no_door);
    record.field(event.door_state);
    record.field(event.outcome);
    record.field(event.position);
    record.field(event.amount);
    record.field(event.number);
    record.field(event.clip);
    record.field(event.route);
    record.field(event.name);
}

void door_motion_fields(auto& record, auto& motion, Tick now) {
    record.field(motion.index);
    record.age(motion.tick, now);
    record.field(motion.state);
    record.field(motion.progress);
    record.field(motion.progress_per_s);
}

void write_record(Bytes& bytes, Kind kind, auto list_fields) {
    RecordWriter record(bytes);
    list_fields(record);
    record.finish(static_cast<unsigned>(kind));
}

void write_status_records(Bytes& bytes, const StatusUpdate& update, Tick now) {
    const Status& status = update.status;
    write_record(bytes, Kind::status, [&](RecordWriter& record) { status_fields(record, update, now); });
    if (status.attack_phase != AttackPhase::none)
        write_record(bytes, Kind::attack, [&](RecordWriter& record) { attack_fields(record, status, now); });
    if (status.turn.clip != TurnClip::none)
        write_record(bytes, Kind::turn, [&](RecordWriter& record) { turn_fields(record, status.turn, now); });
    if (const auto& introduction = update.introduction) {
        write_record(bytes, Kind::introduction,
                     [&](RecordWriter& record) { introduction_fields(record, *introduction, now); });
    }
    if (update.link)
        write_record(bytes, Kind::link, [&](RecordWriter& record) { link_fields(record, status.link, *update.link); });
}

/// False if it is unsound, or out of place.
bool read_record(RecordReader& record, Snapshot& snapshot, std::uint64_t& last_notice) {
    const Tick now = snapshot.header.tick;
    const auto kind = static_cast<Kind>(record.kind());
    const auto next_notice = [&]() -> Notice& {
        std::uint64_t skipped = 0;
        record.field(skipped);
        last_notice += skipped + 1;
        return snapshot.notices.emplace_back(NumberedNotice{last_notice}).notice;
    };
    if (kind == Kind::status) snapshot.statuses.emplace_back();
    if (kind > Kind::status && kind <= Kind::link && snapshot.statuses.empty()) return false;
    switch (kind) {
        case Kind::posture: posture_fields(record, snapshot.postures.emplace_back()); break;
        case Kind::status: status_fields(record, snapshot.statuses.back(), now); break;
        case Kind::attack: attack_fields(record, snapshot.statuses.back().status, now); break;
        case Kind::turn: turn_fields(record, snapshot.statuses.back().status.turn, now); break;
        case Kind::introduction: {
            introduction_fields(record, snapshot.statuses.back().introduction.emplace(Introduction{}), now);
            break;
        }
        case Kind::link: {
            StatusUpdate& update = snapshot.statuses.back();
            link_fields(record, update.status.link, update.link.emplace());
            break;
        }
        case Kind::event: {
            Event& event = next_notice().emplace<Event>();
            event_fields(record, event, now);
            return is_sound(event);
        }
        case Kind::door_motion: {
            DoorMotion& motion = next_notice().emplace<DoorMotion>();
            door_motion_fields(record, motion, now);
            return is_sound(motion);
        }
    }
    return true;
}

}  // namespace

void BriefWriter::begin(const SnapshotHeader& header) {
    bytes_.clear();
    now_ = header.tick;
    last_notice_ = 0;
    const std::uint8_t light = pack_share(header.vitals.light);
    write_record(bytes_, Kind{}, [&](RecordWriter& record) { header_fields(record, header, light); });
}

template <typename Body>
bool BriefWriter::add_notice(std::uint64_t number, const Body& body, std::size_t most_bytes) {
    constexpr bool is_event = std::same_as<Body, Event>;
    const std::size_t before = bytes_.size();
    write_record(bytes_, is_event ? Kind::event : Kind::door_motion, [&](RecordWriter& record) {
        record.field(number - last_notice_ - 1);
        if constexpr (is_event) {
            event_fields(record, body, now_);
        } else {
            door_motion_fields(record, body, now_);
        }
    });
    if (!keep_if_it_fits(before, most_bytes)) return false;
    last_notice_ = number;
    return true;
}

bool BriefWriter::add(std::uint64_t number, const Event& event, std::size_t most_bytes) {
    return add_notice(number, event, most_bytes);
}

bool BriefWriter::add(std::uint64_t number, const DoorMotion& motion, std::size_t most_bytes) {
    return add_notice(number, motion, most_bytes);
}

bool BriefWriter::add(const PackedPosture* posture, const StatusUpdate* status, std::size_t most_bytes) {
    const std::size_t before = bytes_.size();
    if (posture != nullptr)
        write_record(bytes_, Kind::posture, [&](RecordWriter& record) { posture_fields(record, *posture); });
    const std::size_t before_status = bytes_.size();
    if (status != nullptr) write_status_records(bytes_, *status, now_);
    last_status_bytes_ = bytes_.size() - before_status;
    return keep_if_it_fits(before, most_bytes);
}

bool BriefWriter::keep_if_it_fits(std::size_t before, std::size_t most_bytes) {
    if (bytes_.size() <= most_bytes) return true;
    bytes_.resize(before);
    return false;
}

bool read_brief(ByteView bytes, Snapshot& snapshot) {
    RecordReader first(bytes);
    std::uint8_t light = 0;
    header_fields(first, snapshot.header, light);
    snapshot.header.vitals.light = unpack_share(light);
    if (!first.is_whole() || !is_sound(snapshot.header)) return false;
    for (std::uint64_t last_notice = 0; !bytes.empty();) {
        RecordReader record(bytes);
        if (!read_record(record, snapshot, last_notice) || !record.is_whole()) return false;
    }
    return true;
}

}  // namespace stockstill::messages
