#include "server/match/publisher.hpp"

#include <utility>

#include "protocol/base/prefetch.hpp"

namespace stockstill::match {
namespace {

/// IPv4, UDP and netcode's own.
constexpr double datagram_overhead_bytes = 48;
/// A client that leaves its manifest unacknowledged does not keep the larger budget for ever.
constexpr double longest_join_s = 30;
// However tight the budget, this much goes on every tick, so that nothing waits for ever.
constexpr std::size_t least_notices = 8;
constexpr std::size_t least_agents = 4;

/// Among more agents than this, guards beyond that distance are sent as forecasts. The first release's clients know
/// none, so they are sent distant guards less often, and bridge the gaps.
constexpr std::size_t crowd_size = 32;
constexpr float exact_within_m = 10;
/// How long a forecast on a clean link waits to be found lost.
constexpr float forecast_patience_s = 0.2F;

/// From every tick nearby to ten times a second at 30 m and beyond.
std::uint8_t crowd_interval_ticks(float distance_m, float tick_s) {
    return static_cast<std::uint8_t>(std::min(distance_m / 300, 0.1F) / tick_s + 0.01F);
}

/// Before he and the player could have come near enough for him to be sent exactly.
std::uint8_t quiet_interval_ticks(float distance_m, float tick_s) {
    constexpr float closing_mps = 12;
    return static_cast<std::uint8_t>(std::min((distance_m - exact_within_m) / closing_mps, 1.0F) / tick_s);
}

bool has_lost_any_lately(const messages::SequenceLog& acknowledged) {
    const std::uint64_t newest = acknowledged.newest();
    return std::cmp_less(std::popcount(acknowledged.word(newest)), std::min<std::uint64_t>(newest, 64));
}

}  // namespace

void Publisher::publish(Connection& connection, netcode::Timestamp now) {
    const bool is_joining = connection.first_notice <= connection.last_manifest_notice &&
                            world_.tick - connection.manifest_tick < world_.ticks_in(longest_join_s);
    const level::NetworkSettings& settings = world_.settings().network;
    const float budget_kbps = std::max(connection.budget_kbps(settings), is_joining ? settings.join_budget_kbps : 0);
    const double allowance_bytes = budget_kbps * (1000.0 / 8) * world_.dt_s;
    connection.credit_bytes =
        std::clamp(connection.credit_bytes, -allowance_bytes, double{messages::max_message_bytes}) + allowance_bytes;

    const sim::Player* player = connection.role == Role::player ? world_.find(connection.player) : nullptr;
    now_ = now;
    is_lossy_ = has_lost_any_lately(connection.acknowledged);
    header_ = {
        .tick = world_.tick,
        .round = world_.round,
        .round_ticks = world_.round_ticks,
        .is_paused = world_.is_paused,
        .newest_input = connection.newest_input,
        .echo_sent_s = connection.input_sent_s,
        .echo_held_s = connection.newest_input == 0 ? 0 : static_cast<float>(now.seconds - connection.input_arrived_s),
        .commands_taken = connection.commands_taken,
        .vitals = player == nullptr
                      ? Vitals{world_.settings().players.health}
                      : Vitals{player->health, player->is_dead, player->can_watch, player->light, player->is_hidden()},
        .level_round = world_.level_round};
    begin_snapshot(connection);
    write_notices(connection);
    write_agents(connection);
    send_snapshot(connection);
}

void Publisher::count_into(Counters& totals) {
    totals.snapshots += std::exchange(counters_.snapshots, 0);
    totals.agent_updates += std::exchange(counters_.agent_updates, 0);
    totals.agent_update_bytes += std::exchange(counters_.agent_update_bytes, 0);
    totals.status_bytes += std::exchange(counters_.status_bytes, 0);
}

void Publisher::begin_snapshot(Connection& connection) {
    header_.sequence = ++connection.last_sequence;
    writer_.begin(header_, connection.revision);
}

void Publisher::send_snapshot(Connection& connection) {
    const ByteView bytes = writer_.finish();
    network_.send(connection.slot, bytes, now_, sink_);
    connection.credit_bytes -= static_cast<double>(bytes.size()) + datagram_overhead_bytes;
    ++counters_.snapshots;
}

void Publisher::next_snapshot(Connection& connection) {
    send_snapshot(connection);
    begin_snapshot(connection);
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

    const bool has_backlog = notices.size() > 4 * least_notices;
    const double reserve_bytes = connection.known.empty() ? 0 : connection.credit_bytes / 3;  // for the agents
    std::size_t written = 0;
    for (std::size_t index = 0; index < std::min(notices.size(), messages::notice_window); ++index) {
        QueuedNotice& queued = notices[index];
        if (has_arrived(queued)) continue;
        const bool is_in_flight = queued.delivery.is_in_flight(connection.acknowledged);
        if (is_in_flight && (!queued.has_spare_copy || has_backlog)) continue;
        if (written++ >= least_notices && credit_left(connection) < reserve_bytes) break;
        while (!writer_.add(connection.first_notice + index, queued.notice)) next_snapshot(connection);
        queued.delivery.note_sent(connection.last_sequence);
        connection.first_unsent_notice = std::max(connection.first_unsent_notice, connection.first_notice + index + 1);
        if (is_in_flight) queued.has_spare_copy = false;
    }
}

/// Those whose turn it is, or who have news. It is anyone's guess which, so it gathers them without a branch.
std::span<KnownAgent* const> Publisher::shortlist(Connection& connection) {
    shortlist_.resize(connection.known.size());
    const Tick now = world_.tick;
    const bool forecasts = connection.revision >= 1;
    const std::vector<Version>& versions = forecasts ? cache_.forecast_versions : cache_.status_versions;
    const auto told = forecasts ? &KnownAgent::forecast_version : &KnownAgent::status_version;
    std::size_t count = 0;
    for (KnownAgent& known : connection.known) {
        const auto has_waited = static_cast<std::size_t>(now - known.served_tick >= known.interval_ticks);
        const auto has_changed = static_cast<std::size_t>(known.*told != versions[slot_of(known.id)]);
        shortlist_[count] = &known;
        count += has_waited | has_changed;
    }
    const auto listed = std::span(shortlist_).first(count);
    for (const KnownAgent* known : listed) prefetch(&cache_.agents[slot_of(known->id)], sizeof(CachedAgent));
    return listed;
}

/// Whether the client may still lack his present state.
bool Publisher::is_due(KnownAgent& known, bool forecasts, const messages::SequenceLog& acknowledged) const {
    const std::uint16_t slot = slot_of(known.id);
    const auto has_changed = [](auto& told, auto present) { return std::exchange(told, present) != present; };
    if (known.status.has_arrived(acknowledged)) known.is_introduced = true;
    if (has_changed(known.status_version, cache_.status_versions[slot])) known.status = {};
    const bool has_moved = has_changed(known.motion_version, cache_.agents[slot].motion_version);
    const bool has_new_forecast = has_changed(known.forecast_version, cache_.forecast_versions[slot]);
    if (has_changed(known.is_forecast, forecasts) || (forecasts ? has_new_forecast : has_moved)) known.motion = {};
    if (known.motion.has_arrived(acknowledged) && known.status.is_confirmed()) return false;
    return !forecasts || is_lossy_ || !known.motion.is_in_flight(acknowledged);
}

void Publisher::write_agents(Connection& connection) {
    const bool is_crowded = connection.known.size() > crowd_size;
    const auto patience_ticks = static_cast<std::uint8_t>(forecast_patience_s / world_.dt());
    candidates_.clear();
    std::size_t wanted_bytes = 0;
    for (KnownAgent* const known : shortlist(connection)) {
        const CachedAgent& cached = cache_.agents[slot_of(known->id)];
        const float distance_m = connection.centre ? glm::distance(cached.position, *connection.centre) : 0;
        const bool may_wait = is_crowded && cached.urgent_within_m == 0;
        const bool forecasts = may_wait && connection.revision >= 1 && distance_m > exact_within_m;
        std::uint8_t interval_ticks = may_wait ? crowd_interval_ticks(distance_m, world_.dt()) : 0;
        if (forecasts && !is_lossy_) interval_ticks = patience_ticks;
        known->interval_ticks = 0;
        if (!is_due(*known, forecasts, connection.acknowledged)) {
            const bool is_quiet = forecasts && known->motion.is_confirmed();
            known->note_served(world_.tick, is_quiet ? quiet_interval_ticks(distance_m, world_.dt()) : interval_ticks);
        } else if (distance_m < cached.urgent_within_m) {
            write_agent(connection, *known);
            known->note_served(world_.tick, interval_ticks);
        } else {
            // The near and the long unheard-of go first; a change of state counts for more than another step.
            const bool has_new_status = !known->status.is_confirmed();
            const auto waited = static_cast<float>(std::min<Tick>(world_.tick - known->served_tick, 1000));
            candidates_.push_back({waited * (has_new_status ? 2.0F : 1.0F) / (distance_m + 10), interval_ticks, known});
            if (has_new_status) prefetch_each(cache_.statuses[slot_of(known->id)]);
            wanted_bytes += has_new_status ? 64 : sizeof(messages::PackedMotion);
        }
    }
    write_candidates(connection, wanted_bytes);
}

void Publisher::write_candidates(Connection& connection, std::size_t wanted_bytes) {
    // Each datagram costs as much time as a hundred agents, so one is begun only if the budget could half fill it.
    const auto room_bytes = [&] {
        const double credit_bytes = credit_left(connection);
        const auto space_bytes = static_cast<double>(messages::max_message_bytes - writer_.size());
        return credit_bytes - space_bytes >= messages::max_message_bytes / 2.0 ? credit_bytes
                                                                               : std::min(credit_bytes, space_bytes);
    };
    if (static_cast<double>(wanted_bytes) > room_bytes())
        std::ranges::sort(candidates_, std::greater(), &Candidate::priority);
    std::size_t written = 0;
    for (const Candidate& candidate : candidates_) {
        const std::size_t bytes =
            candidate.known->status.is_confirmed() ? sizeof(messages::PackedMotion) : messages::most_status_bytes;
        if (written >= least_agents && room_bytes() < static_cast<double>(bytes)) continue;
        write_agent(connection, *candidate.known);
        candidate.known->note_served(world_.tick, candidate.interval_ticks);
        ++written;
    }
}

void Publisher::write_agent(Connection& connection, KnownAgent& known) {
    const std::uint16_t slot = slot_of(known.id);
    const CachedAgent& cached = cache_.agents[slot];
    const messages::PackedPosture* posture = cached.has_posture ? &cache_.postures[slot] : nullptr;
    const messages::PackedMotion motion = known.is_forecast ? cached.forecast() : cached.motion;
    const auto add = [&](const messages::StatusUpdate* status) {
        std::size_t before = writer_.size();
        for (; !writer_.add(motion, posture, status); before = writer_.size()) next_snapshot(connection);
        return writer_.size() - before;
    };
    if (known.status.is_confirmed()) {
        counters_.agent_update_bytes += add(nullptr);
    } else {
        const messages::StatusUpdate status = status_for(known, connection.revision);
        const std::size_t bytes = add(&status);
        counters_.status_bytes += writer_.last_status_bytes();
        counters_.agent_update_bytes += bytes - writer_.last_status_bytes();
        known.status.note_sent(connection.last_sequence);
    }
    known.motion.note_sent(connection.last_sequence);
    ++counters_.agent_updates;
}

messages::StatusUpdate Publisher::status_for(const KnownAgent& known, std::uint8_t revision) const {
    messages::StatusUpdate update{known.id, cache_.statuses[slot_of(known.id)]};
    update.shared_delay_ms = cache_.shared_delays_ms[slot_of(known.id)];
    update.status.jumps += known.refused_holds;
    update.status.placements += known.refused_holds;
    // Most statuses need nothing from the agent himself, who is seldom in the cache.
    const sim::Agent& agent = world_.agents[slot_of(known.id)];
    // A hold would draw him frozen.
    if (update.status.state == AgentState::dead && agent.watched) update.status.can_be_held = false;
    if (update.status.link && revision >= 1) update.link = sim::link_info_of(world_, agent);
    if (!known.is_introduced) {
        update.introduction = {agent.name, agent.archetype_index, known.since_tick};
    }
    return update;
}

}  // namespace stockstill::match
