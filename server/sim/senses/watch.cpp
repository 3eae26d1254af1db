// The server's own answer to "who can see him?".
#include "server/sim/senses/watch.hpp"

#include "server/sim/context.hpp"

namespace stockstill::sim {
namespace {

/// Those just outside his radius may be holding a pose of his that is inside it.
float pairing_radius_m(const World& world, const Agent& agent) {
    return agent.archetype->watched->watch_radius_m +
           std::max(world.fastest_mps, world.fastest_link_mps) * world.settings().fairness.max_rewind_s;
}

/// They were alive when the blow fell, and what they saw then is still on its way.
bool has_a_last_say(const World& world, const Agent& agent, const Player& player) {
    return player.is_dead && player.can_watch && agent.attack.pending && !player.glances.empty() &&
           is_before(world, player.glances.front(), *agent.attack.pending);
}

void refresh_pairs(const World& world, Agent& agent) {
    const float radius_m = pairing_radius_m(world, agent);
    std::erase_if(agent.watched->pairs, [&](const Pair& pair) {
        const Player& player = world.players[pair.slot];
        return player.id != pair.player || !(player.is_watcher() || has_a_last_say(world, agent, player)) ||
               (!pair.claim && distance_squared(player.feet, agent.position()) > squared(radius_m));
    });
    world.player_grid.for_each_near(agent.position(), radius_m, [&](std::uint32_t slot, Vec3 /*feet*/) {
        const auto place = std::ranges::lower_bound(agent.watched->pairs, slot, {}, &Pair::slot);
        if ((place != agent.watched->pairs.end() && place->slot == slot) || !world.players[slot].is_watcher()) return;
        agent.watched->pairs.insert(place, {.player = world.players[slot].id, .slot = slot});
    });
}

Verdict judge(const Context& context, const Agent& agent, Pair& pair, const Glance& glance, const Figure& figure,
              Sampling sampling = {}) {
    if (distance_squared(context.world.players[pair.slot].feet, figure.feet) >
        squared(agent.archetype->watched->watch_radius_m))
        return Verdict::too_far;
    if (glance.eyes_closed) return Verdict::eyes_closed;
    const Sight sight = look_for(context, figure, glance.frustum, sampling, context.world.doors.hiding, pair.cover);
    if (sight == Sight::visible) return Verdict::watching;
    return sight == Sight::blocked ? Verdict::blocked : Verdict::out_of_view;
}

/// A client that cannot hold poses draws him where he was, and no blow may fall while that is on its screen either.
bool shows_him_as_drawn(const Context& context, const Agent& agent, Pair& pair, const Glance& glance) {
    if (!agent.is_striking() || !context.world.settings().fairness.compensate) return false;
    const double drawn_s = std::max(glance.time_s, context.world.time_s() - 1) - glance.drawn_delay_s;
    const Footstep& drawn = agent.watched->trail.at(static_cast<Tick>(drawn_s / context.world.dt_s));
    return context.world.players[pair.slot].last_view_tick == context.world.tick &&
           drawn.place.position != agent.position() &&
           judge(context, agent, pair, glance, figure_of(agent, drawn.place.position, drawn.lean)) == Verdict::watching;
}

void consider(const Context& context, Agent& agent, const Glance& glance, Pair& pair) {
    pair.verdict = judge(context, agent, pair, glance, figure_of(agent, agent.position(), agent.lean()));
    examine_hold(context, agent, glance, pair);
    if (pair.verdict != Verdict::watching && pair.claim && pair.claim->is_watching()) pair.verdict = Verdict::holding;

    const bool is_shown = pair.verdict == Verdict::watching || pair.verdict == Verdict::holding ||
                          shows_him_as_drawn(context, agent, pair, glance);
    if (!is_shown) return;
    pair.last_shown_tick = context.world.tick;
    const std::optional<PendingBlow>& blow = agent.attack.pending;
    if (!blow) return;
    // A screen that shares a slower one's delay draws him later than it draws the rest, and its hold says how late.
    const bool holds_him_before = pair.claim && pair.claim->is_watching() && pair.claim->hold.tick < blow->tick;
    if (holds_him_before || is_before(context.world, glance, *blow)) forbid_blow(context, agent);
}

}  // namespace

Figure figure_of(const Agent& agent, Vec3 feet, float lean) {
    const level::Archetype& body = *agent.archetype;
    return {feet, body.seen_radius_m(), height_at(agent, lean), body.clearance_m(), body.radius_m};
}

bool is_hidden_on_every_screen(const World& world, Vec3 eye, Vec3 point) {
    return !world.obstacles.all.empty() &&
           world.obstacles.have_hidden_since(world.tick - world.ticks_in(world.settings().fairness.max_rewind_s), eye,
                                             point);
}

bool shows_through(const Context& context, Vec3 from, Vec3 to, std::span<const std::uint8_t> hiding_doors) {
    ++context.counters.rays;
    return context.world.level->occluders->is_clear(from, to, level::Barrier::opaque, hiding_doors) &&
           !is_hidden_on_every_screen(context.world, from, to);
}

Sight look_past(const Context& context, const Figure& figure, const Frustum& frustum, Sampling sampling,
                std::span<const std::uint8_t> hiding_doors, std::span<const level::Shadow> shadows) {
    // Only a wall cuts him off from his own skin: neither glass nor a curtain does.
    const auto is_attached = [&](Vec3 axis, Vec3 skin) {
        return shows_through(context, axis, skin, hiding_doors) || can_pass(context, axis, skin);
    };
    const auto is_shown = [&](Vec3 eye, Vec3 point) {
        return std::ranges::none_of(shadows, [&](const level::Shadow& shadow) { return shadow.hides(point); }) &&
               shows_through(context, eye, point, hiding_doors);
    };
    return look_for(figure, frustum, sampling, is_shown, is_attached);
}

Sight look_for(const Context& context, const Figure& figure, const Frustum& frustum, Sampling sampling,
               std::span<const std::uint8_t> hiding_doors, level::Cover& cover) {
    if (!could_show(frustum, figure, sampling)) return Sight::out_of_view;
    const level::Shadow shadow(cover, frustum.eye);
    const Vec3 chest = figure.feet + up * (figure.height_m / 2);
    if (frustum.touches(chest, -figure.height_m) && shadow.hides(figure, sampling.margin_m)) return Sight::blocked;

    const Sight sight = look_past(context, figure, frustum, sampling, hiding_doors, {&shadow, 1});
    if (sight == Sight::blocked && !shadow.hides(chest)) {
        ++context.counters.rays;
        cover = context.world.level->occluders->cover_between(frustum.eye, chest).value_or(cover);
    }
    return sight;
}

void judge_views(const Context& context, Agent& agent) {
    refresh_pairs(context.world, agent);
    for (Pair& pair : agent.watched->pairs) {
        for (const Glance& glance : context.world.players[pair.slot].glances) consider(context, agent, glance, pair);
    }
}

void count_watchers(const Context& context, Agent& agent) {
    if (std::exchange(agent.watched->was_put_back, false)) {
        for (Pair& pair : agent.watched->pairs)
            consider(context, agent, context.world.players[pair.slot].glances.back(), pair);
    }

    const Tick release_ticks = context.world.ticks_in(context.world.dt_s + agent.archetype->watched->release_margin_s);
    for (Pair& pair : agent.watched->pairs) {
        pair.is_watcher = context.world.tick - pair.last_shown_tick < release_ticks;
        agent.watched->last_shown_tick = std::max(agent.watched->last_shown_tick, pair.last_shown_tick);
    }
    agent.watched->is_watched = context.world.tick - agent.watched->last_shown_tick < release_ticks;
}

Footstep footstep_of(const World& world, const Agent& agent) {
    return {agent.place, agent.yaw_deg, agent.lean(), agent.gait, false, world.tick, world.tick};
}

void forget_watchers(const World& world, Agent& agent) {
    agent.watched->pairs.clear();
    // A view can be as late as a player's time-out, and the pose that it holds must still be recognised.
    const Tick remembered = world.ticks_in(std::clamp(world.settings().players.timeout_s, 2.0F, 10.0F));
    agent.watched->trail.restart(footstep_of(world, agent), remembered);
}

bool would_be_seen(const Context& context, Agent& agent, Vec3 feet) {
    const Figure figure = figure_of(agent, feet, agent.lean());
    const Sampling wary{.margin_m = agent.archetype->watched->lurk_margin_m};
    return std::ranges::any_of(agent.watched->pairs, [&](Pair& pair) {
        // A client that holds him out of sight has found, by its own geometry, that his next step would show.
        if (pair.claim && pair.claim->verdict == HoldVerdict::accepted && is_at(agent, *pair.claim)) return true;
        if (pair.verdict == Verdict::too_far) return false;
        return judge(context, agent, pair, context.world.players[pair.slot].glances.back(), figure, wary) ==
               Verdict::watching;
    });
}

}  // namespace stockstill::sim
