#include "server/sim/senses/hearing.hpp"

#include "server/sim/context.hpp"

namespace stockstill::sim {
namespace {

/// For each listener on each tick. Any further sounds reach him only straight or through walls.
constexpr int most_looks_round = 3;
/// Each may have to look for its way round corners.
constexpr int call_listeners_per_tick = 5;
constexpr int most_turns_of_a_call = 4;

const std::string* radio_of(const Agent& agent) {
    const bool has_one = agent.exists() && agent.archetype->guard && !agent.archetype->guard->radio.empty();
    return has_one ? &agent.archetype->guard->radio : nullptr;
}

bool is_on_his_channel(const World& world, const Stimulus& call, const Agent& listener) {
    const std::string* radio = radio_of(listener);
    const std::string* callers = radio != nullptr ? radio_of(world.agents[call.maker_slot]) : nullptr;
    return callers != nullptr && *callers == *radio;
}

bool hears(const Context& context, Agent& agent, const Stimulus& stimulus, int& looks_round) {
    const level::HearingTuning& tuning = *agent.archetype->hearing;
    float loudness = stimulus.strength;
    if (stimulus.kind == Stimulus::Kind::call) {
        if (agent.is_fighting() || stimulus.maker_slot == slot_of(agent.id)) return false;
        if (is_on_his_channel(context.world, stimulus, agent)) return stimulus.turn == 0;
        if (tuning.hearing_m == 0) return false;
        loudness /= tuning.hearing_m;
    }
    Sound& sound = context.worker.scratch_sound;
    carry_sound(context, agent, stimulus.position, loudness, looks_round < most_looks_round, sound);
    if (sound.way != SoundWay::straight) ++looks_round;
    std::unique_ptr<Sound>& last = agent.hearing->last;
    if (!last) last = std::make_unique<Sound>();
    if (sound.is_heard() || !agent.hearing->heard) *last = sound;
    return sound.is_heard();
}

int turns_for(const World& world, Vec3 caller, float radius_m) {
    int listeners = 0;
    world.agent_grid.for_each_near(caller, radius_m, [&](std::uint32_t slot, Vec3 /*feet*/) {
        const Agent& agent = world.agents[slot];
        if (agent.archetype->hearing && agent.archetype->hearing->hears_round_corners && !agent.is_fighting())
            ++listeners;
    });
    return std::min(1 + (listeners - 1) / call_listeners_per_tick, most_turns_of_a_call);
}

}  // namespace

void find_listeners(World& world) {
    world.stimuli_in_range.clear();
    world.listeners.clear();
    if (world.stimuli.empty()) return;
    for (std::uint32_t index = 0; index < world.stimuli.size(); ++index) {
        Stimulus& stimulus = world.stimuli[index];
        if (stimulus.kind == Stimulus::Kind::opening) continue;
        const bool is_a_call = stimulus.kind == Stimulus::Kind::call;
        const auto address = [&](std::uint32_t slot, Vec3 /*feet*/) {
            if (world.agents[slot].archetype->hearing) world.stimuli_in_range.emplace_back(slot, index);
        };
        const float radius_m =
            std::min(stimulus.strength * (is_a_call ? 1 : world.keenest_hearing_m), 2 * max_coordinate_m);
        if (is_a_call && stimulus.turn == 0) stimulus.turns = turns_for(world, stimulus.position, radius_m);
        if (is_a_call && stimulus.turn == 0 && radio_of(world.agents[stimulus.maker_slot]) != nullptr) {
            for (const std::uint16_t slot : world.living) {
                if (is_on_his_channel(world, stimulus, world.agents[slot])) address(slot, {});
            }
        }
        world.agent_grid.for_each_near(stimulus.position, radius_m, [&](std::uint32_t slot, Vec3 feet) {
            if (slot % stimulus.turns == stimulus.turn) address(slot, feet);
        });
        if (stimulus.turn + 1 < stimulus.turns) ++world.next_stimuli.emplace_back(stimulus).turn;
    }
    std::ranges::sort(world.stimuli_in_range);
    for (const auto& [slot, index] : world.stimuli_in_range) {
        if (world.listeners.empty() || world.listeners.back() != slot) world.listeners.push_back(slot);
    }
}

void listen(const Context& context, Agent& agent) {
    if (!agent.has_senses()) return;
    const auto rank_of = [&](const Stimulus& one) {
        return std::pair(one.kind != Stimulus::Kind::call, distance_squared(agent.position(), one.position));
    };
    int looks_round = 0;
    std::optional<Stimulus>& heard = agent.hearing->heard;
    const auto slot_in = [](const auto& entry) { return entry.first; };
    for (const auto& [slot, index] :
         std::ranges::equal_range(context.world.stimuli_in_range, slot_of(agent.id), {}, slot_in)) {
        const Stimulus& noise = context.world.stimuli[index];
        if ((!heard || rank_of(noise) < rank_of(*heard)) && hears(context, agent, noise, looks_round)) heard = noise;
    }
}

}  // namespace stockstill::sim
