#include "server/sim/minds/tasks/stalemate.hpp"

#include "server/sim/context.hpp"
#include "server/sim/senses/views.hpp"

namespace stockstill::sim {
namespace {

PlayerId whoever_holds_him_up(const Context& context, const Agent& agent) {
    constexpr float next_step_m = 0.5F;
    if (!agent.watched) return agent.status.target;
    const auto watcher = std::ranges::find_if(agent.watched->pairs, &Pair::is_watcher);
    if (watcher != agent.watched->pairs.end()) return watcher->player;
    Views views;
    views.take(context.world, agent);
    const Views::Viewer* viewer =
        views.look_at(context, agent, agent.position(), agent.archetype->watched->lurk_margin_m + next_step_m).watcher;
    return viewer != nullptr ? viewer->player : agent.status.target;
}

}  // namespace

bool notice_stalemate(const Context& context, const Agent& agent, Stalemate& stalemate) {
    const World& world = context.world;
    const bool is_held_up = agent.state() == AgentState::lurking || agent.state() == AgentState::frozen;
    if (agent.status.target == no_player || agent.state() == AgentState::attacking) {
        stalemate = {};
    } else if (is_held_up) {
        stalemate.held_up_s = std::min(stalemate.held_up_s + world.dt(), agent.archetype->hunt->stalemate_s);
    } else if (agent.wayfinder->way.plan.in_view_m == 0) {
        // Going round to another watched entrance is no headway, and a moment's dash is little.
        stalemate.held_up_s = std::max(stalemate.held_up_s - 3 * world.dt(), 0.0F);
        stalemate.is_reported = stalemate.is_reported && stalemate.held_up_s > 0;
    }
    if (stalemate.is_reported || stalemate.held_up_s < agent.archetype->hunt->stalemate_s) return false;
    stalemate.is_reported = true;
    emit(context, events::Stalemate{agent.id, whoever_holds_him_up(context, agent)});
    return true;
}

bool lure_guards(const Context& context, const Agent& agent) {
    const World& world = context.world;
    const float loudness = agent.archetype->hunt->lure_loudness;
    const Player* player = loudness > 0 ? world.find_target(whoever_holds_him_up(context, agent)) : nullptr;
    if (player == nullptr) return false;
    context.stimuli.push_back({Stimulus::Kind::noise, player->footing, loudness});
    emit(context, events::Noise{no_player, player->footing, loudness});
    return std::ranges::any_of(world.sighted, [&](std::uint16_t slot) {
        const Agent& other = world.agents[slot];
        const auto& hearing = other.archetype->hearing;
        return hearing && !other.archetype->hunt &&
               distance_squared(other.position(), player->footing) < squared(hearing->muffled_hearing_m * loudness);
    });
}

}  // namespace stockstill::sim
