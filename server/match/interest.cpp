#include "server/match/interest.hpp"

namespace stockstill::match {
namespace {

constexpr double survey_interval_s = 0.2;
constexpr float survey_stride_m = 3;
/// An agent at the edge does not come and go with every step.
constexpr float leaving_margin_m = 3;

}  // namespace

bool Interest::is_survey_due(const Connection& connection) const {
    // Packed positions mean nothing to a client until it has the welcome and the archetypes.
    const bool is_ready = connection.first_notice > 1 + world_.level->archetypes.size();
    if (!is_ready || (connection.role != Role::host && !connection.centre)) return false;
    if (connection.surveyed_tick == long_ago || bulletin_.needs_survey) return true;
    if (connection.role == Role::host) return false;
    return (world_.tick + connection.slot) % world_.ticks_in(survey_interval_s) == 0 ||
           distance_squared(*connection.centre, connection.surveyed_from) > squared(survey_stride_m);
}

void Interest::survey(Connection& connection) {
    const bool is_host = connection.role == Role::host;
    const float radius_m = world_.settings().network.interest_radius_m;
    const Vec3 centre = connection.centre.value_or(Vec3{0});
    connection.surveyed_tick = world_.tick;
    connection.surveyed_from = centre;
    last_survey_of_slot_.resize(bulletin_.agents.size());
    ++surveys_;

    std::erase_if(connection.known, [&](const KnownAgent& known) {
        const AgentNews& news = bulletin_.agents[slot_of(known.id)];
        const bool is_removed = news.id != known.id;
        if (!is_removed &&
            (is_host || distance_squared(news.position, centre) <= squared(radius_m + leaving_margin_m))) {
            last_survey_of_slot_[slot_of(known.id)] = surveys_;
            return false;
        }
        connection.notify(Event{.type = EventType::gone,
                                .tick = world_.tick,
                                .agent = known.id,
                                .reason = is_removed ? Reason::removed : Reason::out_of_interest});
        return true;
    });
    const auto meet = [&](std::uint32_t slot, Vec3 /*position*/) {
        if (last_survey_of_slot_[slot] == surveys_ || bulletin_.agents[slot].id == AgentId::none) return;
        connection.known.push_back({.id = bulletin_.agents[slot].id, .since_tick = world_.tick});
    };
    if (is_host) {
        for (std::uint32_t slot = 0; slot < bulletin_.agents.size(); ++slot) meet(slot, centre);
    } else {
        world_.agent_grid.for_each_near(centre, radius_m, meet);
    }
}

bool Interest::is_in_audience(const Connection& connection, const Event& event, const Audience& audience) const {
    if (audience.kind == Audience::Kind::everyone) return true;
    if (audience.player != no_player && audience.player == connection.player) return true;
    if (audience.kind == Audience::Kind::nobody || !connection.centre) return false;
    if (audience.kind == Audience::Kind::those_near) {
        return glm::distance(audience.position, *connection.centre) <= world_.settings().network.interest_radius_m;
    }
    return std::ranges::find(connection.known, event.agent, &KnownAgent::id) != connection.known.end();
}

void Interest::update(Connection& connection) {
    const sim::Player* player = connection.role == Role::player ? world_.find(connection.player) : nullptr;
    if (player != nullptr && player->is_present) connection.centre = player->feet;
    if (is_survey_due(connection)) survey(connection);

    const Vec3 centre = connection.centre.value_or(Vec3{0});
    const float radius_m = world_.settings().network.interest_radius_m;
    const float earshot_m = connection.role == Role::host ? INFINITY : radius_m + 4 * leaving_margin_m;
    const auto is_far = [&](Vec3 position) { return distance_squared(position, centre) > squared(earshot_m); };
    for (const DoorIndex door : world_.doors.changed) {
        const Haste haste = is_far(world_.level->doors[door].box.centre) ? Haste::leisurely : Haste::pressing;
        if (door < connection.doors_listed) connection.notify(world_.doors.all[door].motion, haste);
    }
    if (connection.role == Role::host) {
        for (const Event& event : world_.events) connection.notify(event);
        return;
    }
    bulletin_.list_events_for(connection.player, centre, earshot_m, event_indexes_);
    for (const std::uint32_t index : event_indexes_) {
        const Event& event = world_.events[index];
        const Audience& audience = bulletin_.audiences[index];
        const bool is_far_door = event.type == EventType::door && is_far(audience.position);
        if (is_in_audience(connection, event, audience))
            connection.notify(event, is_far_door ? Haste::leisurely : Haste::pressing);
    }
}

}  // namespace stockstill::match
