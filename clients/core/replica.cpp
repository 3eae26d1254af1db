// The replica's agents: who is known, and how each is drawn.
#include "clients/core/replica.hpp"

namespace stockstill::client {

bool Replica::take(messages::Snapshot& snapshot) {
    const auto is_too_early = [&](const messages::NumberedNotice& notice) {
        return notice.number >= next_notice_ + messages::notice_window;
    };
    if (std::ranges::any_of(snapshot.notices, is_too_early)) return false;
    for (messages::NumberedNotice& notice : snapshot.notices) take_notice(notice);
    if (!welcome_) return snapshot.motions.empty();

    // A player's snapshot touches most of its few agents, in no order.
    if (followers_.size() < 4 * snapshot.motions.size()) {
        for (const Follower& follower : followers_) follower.track.prefetch();
    }
    auto posture = snapshot.postures.begin();
    auto status = snapshot.statuses.begin();
    for (const messages::PackedMotion& motion : snapshot.motions) {
        const bool has_posture = posture != snapshot.postures.end() && posture->slot == motion.slot;
        const bool has_status = status != snapshot.statuses.end() && slot_of(status->agent) == motion.slot;
        take_agent(snapshot.header.tick, motion, has_posture ? messages::unpack(*posture++) : Posture{},
                   has_status ? &*status++ : nullptr);
    }
    return true;
}

std::size_t Replica::place_of(std::uint16_t slot) const {
    return std::ranges::lower_bound(slots_, slot) - slots_.begin();
}

const Track* Replica::track_of(AgentId agent) const {
    const std::size_t place = place_of(slot_of(agent));
    return place < drawn_.size() && drawn_[place].id == agent ? &followers_[place].track : nullptr;
}

void Replica::take_agent(Tick tick, const messages::PackedMotion& motion, const Posture& posture,
                         const messages::StatusUpdate* update) {
    const bool is_new = update != nullptr && update->introduction && introduce(tick, *update);
    const std::size_t place = place_of(motion.slot);
    if (place == slots_.size() || slots_[place] != motion.slot || tick < followers_[place].since_tick) return;
    if (update != nullptr && update->agent != drawn_[place].id) return;
    const Motion unpacked = messages::unpack(motion, welcome_->bounds);
    followers_[place].track.add(tick, unpacked, posture, update == nullptr ? nullptr : &update->status);
    if (is_new) drawn_[place].hints = {unpacked, posture, update->status};
}

/// True if he is new.
bool Replica::introduce(Tick tick, const messages::StatusUpdate& update) {
    const messages::Introduction& introduction = *update.introduction;
    const std::uint16_t slot = slot_of(update.agent);
    const auto left_since = [&](const auto& departure) {
        return departure.first == update.agent && departure.second > introduction.since_tick;
    };
    if (introduction.archetype >= archetypes_.size() || std::ranges::any_of(departed_, left_since)) return false;

    if (const std::size_t place = place_of(slot); place < slots_.size() && slots_[place] == slot) {
        if (introduction.since_tick <= followers_[place].since_tick) return false;
        // Whoever had the slot has gone, and what happened before that must be told first.
        const Event gone{.type = EventType::gone,
                         .tick = introduction.since_tick,
                         .agent = drawn_[place].id,
                         .reason = drawn_[place].id == update.agent ? Reason::out_of_interest : Reason::removed};
        release_notices(static_cast<double>(introduction.since_tick));
        see_off(gone);
    }
    const auto place = static_cast<std::ptrdiff_t>(place_of(slot));
    slots_.insert(slots_.begin() + place, slot);
    followers_.insert(followers_.begin() + place, {.since_tick = introduction.since_tick});
    drawn_.insert(drawn_.begin() + place,
                  {.id = update.agent, .archetype = introduction.archetype, .name = introduction.name});
    events_->push({.type = EventType::appeared, .tick = tick, .agent = update.agent});
    return true;
}

void Replica::see_off(const Event& gone) {
    const auto memory = static_cast<Tick>(2 * oldest_snapshot_s * welcome_->tick_hz);
    while (!departed_.empty() && (departed_.front().second < gone.tick - memory || departed_.size() > max_agents)) {
        departed_.pop_front();
    }
    const auto place = static_cast<std::ptrdiff_t>(place_of(slot_of(gone.agent)));
    const bool is_known = track_of(gone.agent) != nullptr;
    if (is_known && followers_[place].since_tick >= gone.tick) return;  // he has come back since
    departed_.emplace_back(gone.agent, gone.tick);
    if (!is_known) return;
    slots_.erase(slots_.begin() + place);
    followers_.erase(followers_.begin() + place);
    drawn_.erase(drawn_.begin() + place);
    events_->push(gone);
}

bool Replica::draw(double tick, float frame_s, const Onlooker* onlooker) {
    release_notices(tick);
    move_doors(tick);
    holds_.clear();
    const float tick_s = 1.0F / static_cast<float>(welcome_->tick_hz);
    bool has_caught_sight = false;
    for (std::size_t place = 0; place < drawn_.size(); ++place) {
        if (place + 4 < drawn_.size()) {
            followers_[place + 4].track.prefetch();
            prefetch(&drawn_[place + 4], sizeof(DrawnAgent));
        }
        Follower& follower = followers_[place];
        DrawnAgent& drawn = drawn_[place];
        const ArchetypeInfo& body = archetypes_[drawn.archetype];
        if (body.behaviour != Behaviour::stalker) {
            follower.track.play(tick, frame_s, tick_s, Playback::smooth, drawn.hints);
            continue;
        }
        // During a blink too, since the pose drawn last is the one that opening eyes will hold.
        const bool may_hold = onlooker != nullptr && onlooker->is_clear != nullptr &&
                              glm::distance(onlooker->feet, drawn.hints.motion.position) < body.watch_radius_m + 2;
        Hints played;
        follower.track.play(tick, frame_s, tick_s, may_hold ? Playback::on_path_only : Playback::never_guess, played);
        const PoseHolder::Frame frame{onlooker, body, follower.track.played_tick(), frame_s, tick_s};
        has_caught_sight = follower.holder.update(frame, played, drawn) || has_caught_sight;
        if (const std::optional<Hold>& hold = follower.holder.hold()) {
            const bool is_agreed = glm::distance(hold->position, follower.track.newest_motion().position) < 0.05F;
            holds_.insert(is_agreed ? holds_.end() : holds_.begin(), *hold);
        }
    }
    return has_caught_sight;
}

void Replica::abandon(Tick tick) {
    release_notices(INFINITY);
    for (const DrawnAgent& drawn : drawn_) {
        events_->push({.type = EventType::gone, .tick = tick, .agent = drawn.id, .reason = Reason::out_of_interest});
    }
    *this = Replica(*events_);
}

}  // namespace stockstill::client
