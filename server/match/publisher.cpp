#include "server/match/publisher.hpp"

#include <utility>

#include "protocol/base/prefetch.hpp"

namespace stockstill::match {
namespace {

/// IPv4, UDP and netcode's own.
constexpr double datagram_overhead_bytes = 48;
// However tight the budget, this much goes on every tick, so that nothing waits for ever.
constexpr std::size_t least_notices = 8;
constexpr std::size_t least_agents = 4;

/// Among more agents than this, the distant are sent less often. Clients bridge the gaps by their velocity.
constexpr std::size_t crowd_size = 32;

/// From every tick nearby to ten times a second at 30 m and beyond.
Tick crowd_interval_ticks(float distance_m, float tick_s) {
    return static_cast<Tick>(std::min(distance_m / 300, 0.1F) / tick_s + 0.01F);
}

/// Whether the client may still lack his present state.
bool is_due(KnownAgent& known, const AgentNews& news, const messages::SequenceLog& acknowledged) {
    known.is_introduced = known.is_introduced || known.status.has_arrived(acknowledged);
    if (std::exchange(known.status_version, news.status_version) != news.status_version) known.status = {};
    if (std::exchange(known.motion_version, news.motion_version) != news.motion_version) known.motion = {};
    return !known.motion.has_arrived(acknowledged);
}

}  // namespace

void Publisher::publish(Connection& connection, netcode::Moment now) {
    const level::NetworkSettings& settings = world_.settings().network;
    const float budget_kbps = connection.role == Role::host ? settings.host_budget_kbps : settings.client_budget_kbps;
    const double allowance_bytes = budget_kbps * (1000.0 / 8) * world_.dt_s;
    connection.credit_bytes =
        std::clamp(connection.credit_bytes, -allowance_bytes, double{messages::max_message_bytes}) + allowance_bytes;

    const sim::Player* player = connection.role == Role::player ? world_.find(connection.player) : nullptr;
    now_ = now;
    for (const KnownAgent& known : connection.known) prefetch(&bulletin_.agents[slot_of(known.id)], 1);
    header_ = {
        .tick = world_.tick,
        .round = world_.round,
        .round_ticks = world_.round_ticks,
        .is_paused = world_.is_paused,
        .newest_input = connection.newest_input,
        .echo_sent_s = connection.input_sent_s,
        .echo_held_s = connection.newest_input == 0 ? 0 : static_cast<float>(now.seconds - connection.input_arrived_s),
        .commands_taken = connection.commands_taken,
        .vitals = player == nullptr ? Vitals{world_.settings().players.health}
                                    : Vitals{player->health, player->is_dead, player->can_watch}};
    begin_snapshot(connection);
    write_notices(connection);
    write_agents(connection);
    send_snapshot(connection);
}

void Publisher::begin_snapshot(Connection& connection) {
    header_.sequence = ++connection.last_sequence;
    writer_.begin(header_);
}

void Publisher::send_snapshot(Connection& connection) {
    const ByteView bytes = writer_.finish();
    network_.send(connection.slot, bytes, now_);
    connection.credit_bytes -= static_cast<double>(bytes.size()) + datagram_overhead_bytes;
    ++counters_.snapshots;
}

double Publisher::credit_left(const Connection& connection) const {
    return connection.credit_bytes - static_cast<double>(writer_.size()) - datagram_overhead_bytes;
}

void Publisher::write_notices(Connection& connection) {
    std::vector<QueuedNotice>& notices = connection.notices;
    const auto has_arrived = [&](QueuedNotice& queued) { return queued.delivery.has_arrived(connection.acknowledged); };
    const auto first_missing = std::ranges::find_if_not(notices, has_arrived);
    connection.first_notice += first_missing - notices.begin();
    notices.erase(notices.begin(), first_missing);

    // A second copy right behind the first saves most losses a round trip.
    const std::uint32_t unprompted_copies = notices.size() <= 4 * least_notices ? 2 : 1;
    const double reserve_bytes = connection.known.empty() ? 0 : connection.credit_bytes / 3;  // for the agents
    std::size_t written = 0;
    for (std::size_t index = 0; index < std::min(notices.size(), messages::notice_window); ++index) {
        QueuedNotice& queued = notices[index];
        if (has_arrived(queued)) continue;
        if (queued.times_sent >= unprompted_copies && queued.delivery.is_in_flight(connection.acknowledged)) continue;
        if (written++ >= least_notices && credit_left(connection) < reserve_bytes) break;
        while (!writer_.add(connection.first_notice + index, queued.notice)) {
            send_snapshot(connection);
            begin_snapshot(connection);
        }
        queued.delivery.note_sent(connection.last_sequence);
        ++queued.times_sent;
    }
}

void Publisher::write_agents(Connection& connection) {
    const Vec3 centre = connection.centre.value_or(Vec3{0});
    candidates_.clear();
    std::size_t wanted_bytes = 0;
    const bool is_crowded = connection.known.size() > crowd_size;
    for (KnownAgent& known : connection.known) {
        const AgentNews& news = bulletin_.agents[slot_of(known.id)];
        if (!is_due(known, news, connection.acknowledged)) continue;
        const float distance_m = connection.centre ? glm::distance(news.position, centre) : 0;
        if (distance_m < news.urgent_within_m) {
            write_agent(connection, known);
            continue;
        }
        // The near and the long unheard-of go first; a change of state counts for more than another step.
        const bool has_new_status = !known.status.has_arrived(connection.acknowledged);
        const bool can_wait = is_crowded && !has_new_status;
        if (can_wait && world_.tick - known.sent_tick < crowd_interval_ticks(distance_m, world_.dt())) continue;
        const auto waited = static_cast<float>(std::min<Tick>(world_.tick - known.sent_tick, 1000));
        candidates_.push_back({waited * (has_new_status ? 2.0F : 1.0F) / (distance_m + 10), &known});
        wanted_bytes += has_new_status ? 64 : sizeof(messages::PackedMotion);
    }
    if (static_cast<double>(wanted_bytes) > credit_left(connection)) {
        std::ranges::sort(candidates_, std::greater(), &Candidate::priority);
    }
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
        if (index >= least_agents && credit_left(connection) < sizeof(messages::PackedMotion)) break;
        write_agent(connection, *candidates_[index].known);
    }
}

void Publisher::write_agent(Connection& connection, KnownAgent& known) {
    const std::uint16_t slot = slot_of(known.id);
    const AgentNews& news = bulletin_.agents[slot];
    std::optional<messages::StatusUpdate> status;
    if (!known.status.has_arrived(connection.acknowledged)) {
        status = {known.id, bulletin_.statuses[slot]};
        if (!known.is_introduced) {
            const sim::Agent& agent = world_.agents[slot];
            status->introduction = {agent.origin.name, static_cast<std::uint16_t>(agent.origin.archetype),
                                    known.since_tick};
        }
    }
    std::size_t before = writer_.size();
    while (!writer_.add(news.motion, news.has_posture ? &bulletin_.postures[slot] : nullptr,
                        status ? &*status : nullptr)) {
        send_snapshot(connection);
        begin_snapshot(connection);
        before = writer_.size();
    }
    ++counters_.agent_updates;
    const std::size_t packed_bytes = sizeof(news.motion) + (news.has_posture ? sizeof(messages::PackedPosture) : 0);
    counters_.agent_update_bytes += packed_bytes;
    counters_.status_bytes += writer_.size() - before - packed_bytes;
    known.sent_tick = world_.tick;
    known.motion.note_sent(connection.last_sequence);
    if (status) known.status.note_sent(connection.last_sequence);
}

}  // namespace stockstill::match
