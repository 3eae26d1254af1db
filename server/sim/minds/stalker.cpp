// The stalker's state machine. He hunts, lies in ambush and withdraws in turn, with one function a phase.
#include <utility>

#include "server/sim/body/reach.hpp"
#include "server/sim/context.hpp"
#include "server/sim/minds/tasks/prey.hpp"
#include "server/sim/minds/tasks/stalemate.hpp"
#include "server/sim/state_visitor.hpp"

namespace stockstill::sim {
namespace {

struct Stalker {
    Phase phase = Phase::hunting;
    Reason phase_reason = Reason::unknown;
    bool is_new_phase = false;  // he has yet to act on it
    bool is_after_a_noise = false;
    Countdown until_next_phase;  // while he hunts, this is how long he must go on, whatever happens
    Countdown until_next_pick;
    Hunt hunt;
    Stalemate stalemate;
    float stared_at_s = 0;  // without a break, and since his last lure
};

constexpr float pick_interval_s = 0.2F;

void show(Agent& agent, HuntActivity activity) {
    agent.status.activity = static_cast<std::uint8_t>(activity);
}

void show(Agent& agent, Phase phase) {
    show(agent, phase == Phase::hunting     ? HuntActivity::none
                : phase == Phase::ambushing ? HuntActivity::ambushing
                                            : HuntActivity::withdrawing);
}

/// 0 seconds is as long as usual.
void enter(Agent& agent, Stalker& stalker, Phase phase, Reason reason, float seconds = 0) {
    const level::PacingTuning& tuning = *agent.archetype->pacing;
    if (seconds == 0 && phase == Phase::ambushing)
        seconds = agent.random.between(tuning.ambush_max_s / 2, tuning.ambush_max_s);
    if (seconds == 0 && phase == Phase::withdrawing)
        seconds = agent.random.between(tuning.withdraw_min_s, tuning.withdraw_max_s);
    stalker.phase = phase;
    stalker.phase_reason = reason;
    stalker.is_new_phase = true;
    stalker.until_next_phase.start(seconds);
    stalker.stalemate = {};
    start_afresh(agent);
    show(agent, phase);
}

/// He does not turn away from a blow that he is about to land.
bool is_at_the_peak(const World& world, const Agent& agent) {
    constexpr float about_to_strike_m = 4;
    const Player* prey = world.find(agent.status.target);
    if (prey == nullptr || prey->situation.pressure < 1) return false;
    const bool is_closing_in = agent.state() == AgentState::stalking &&
                               distance_squared(agent.position(), prey->feet) < squared(about_to_strike_m);
    return prey->is_dead || (!is_closing_in && !agent.is_striking());
}

bool lure(const Context& context, const Agent& agent, Stalker& stalker) {
    stalker.stared_at_s = 0;
    return lure_guards(context, agent);
}

/// A stare would otherwise hold him for ever, since he can neither withdraw from it nor begin a new hunt.
void resist_a_stare(const Context& context, const Agent& agent, Stalker& stalker) {
    const level::HuntTuning& tuning = *agent.archetype->hunt;
    const bool is_called_off = stalker.phase != Phase::hunting && stalker.phase_reason == Reason::ordered;
    stalker.stared_at_s = agent.is_watched() && !is_called_off ? stalker.stared_at_s + context.world.dt() : 0;
    if (stalker.stared_at_s >= tuning.stalemate_s + tuning.lure_wait_s) lure(context, agent, stalker);
}

void update_phase(const Context& context, Agent& agent, Stalker& stalker) {
    const level::PacingTuning& tuning = *agent.archetype->pacing;
    const bool is_time_up = stalker.until_next_phase.advance(context.world.dt_s);
    if (stalker.phase != Phase::hunting) {
        if (is_time_up) enter(agent, stalker, Phase::hunting, Reason::lull_over);
        return;
    }
    if (notice_stalemate(context, agent, stalker.stalemate) && lure(context, agent, stalker))
        stalker.until_next_phase.start(
            std::max(agent.archetype->hunt->lure_wait_s, stalker.until_next_phase.remaining_s()));
    if (!tuning.pacing) return;

    const Player* prey = context.world.find(agent.status.target);
    const bool has_killed = prey != nullptr && prey->is_dead && stalker.phase_reason != Reason::ordered;
    if (!stalker.until_next_phase.is_over() && !has_killed) return;
    const bool is_stalemated = stalker.stalemate.is_reported && agent.state() == AgentState::lurking;
    if (!is_stalemated && !is_at_the_peak(context.world, agent)) return;
    shun_this_approach(agent);
    const bool will_ambush =
        prey != nullptr && prey->is_target() && agent.random.chance(tuning.ambush_chance * (is_stalemated ? 1 : 0.5F));
    enter(agent, stalker, will_ambush ? Phase::ambushing : Phase::withdrawing,
          is_stalemated ? Reason::stalemate : Reason::pressure_peaked);
}

void wander(const Context& context, Agent& agent, Stalker& stalker) {
    if (agent.hearing && agent.hearing->heard) {
        start_trip(
            context, agent,
            {.goal = agent.hearing->heard->position, .gait = Gait::run, .stop_short_m = agent.archetype->arrive_m});
        stalker.is_after_a_noise = true;
    } else if (stalker.is_after_a_noise) {
        stalker.is_after_a_noise = agent.mover.progress == Progress::under_way;
        if (!stalker.is_after_a_noise && agent.patrol.route) resume_patrol(context, agent);
    } else if (agent.patrol.route) {
        update_patrol(context, agent);
    } else {
        halt(agent);
    }
}

const Player* choose_prey(const Context& context, Agent& agent, Stalker& stalker, bool must_pick) {
    const PlayerId before = agent.status.target;
    const Wayfinder& finder = *agent.wayfinder;
    if (take_answer(agent) && finder.way.prey != before && context.world.find_target(finder.way.prey) != nullptr) {
        agent.status.target = finder.way.prey;
        stalker.hunt.hunting_from = agent.position();
        must_pick = true;
    }
    const Player* prey = context.world.find_target(agent.status.target);
    if (stalker.until_next_pick.advance(context.world.dt_s) || must_pick || (before != no_player && prey == nullptr)) {
        stalker.until_next_pick.start(pick_interval_s);
        prey = pick_prey(context, agent, stalker.hunt);
        agent.status.target = prey == nullptr ? no_player : prey->id;
    }
    return prey;
}

void go_for(const Context& context, Agent& agent, const Stalker& stalker, const Player& prey) {
    if (agent.archetype->hunt->unseen_routes && wants_new_way(context.world, agent))
        set_errand(agent, errand_to_prey(context.world, agent, stalker.hunt, prey));
    const bool is_on_his_way = close_in(context, agent, prey, stalker.hunt.approach);
    const Plan& plan = agent.wayfinder->way.plan;
    const bool is_a_detour = plan.length_m > 1.1F * plan.shortest_m + 1;
    if (is_on_his_way && is_a_detour) show(agent, HuntActivity::flanking);
    if (!is_on_his_way || plan.in_view_m > 0) show(agent, HuntActivity::none);
}

/// `cause` is why he has stopped doing something else, if he has.
void hunt(const Context& context, Agent& agent, Stalker& stalker, std::optional<Reason> cause) {
    const bool had_prey = agent.status.target != no_player;
    const Player* prey = choose_prey(context, agent, stalker, cause.has_value());
    if (prey != nullptr && try_attack(context, agent, *prey, cause.value_or(Reason::in_reach))) {
        start_afresh(agent);
        return show(agent, HuntActivity::none);
    }
    if (prey != nullptr) {
        if (!had_prey) halt(agent);
        go_for(context, agent, stalker, *prey);
    } else {
        if (had_prey || cause) halt(agent);
        if (had_prey) start_afresh(agent);
        if ((had_prey || stalker.is_new_phase) && agent.patrol.route) resume_patrol(context, agent);
        show(agent, HuntActivity::none);
        wander(context, agent, stalker);
    }

    const AgentState going = prey != nullptr ? AgentState::stalking : AgentState::idle;
    if (!cause && is_lurking(agent, prey != nullptr && had_prey)) {
        change_state(context, agent, AgentState::lurking, Reason::view_ahead);
    } else if (agent.state() == AgentState::lurking && had_prey == (prey != nullptr) && !cause) {
        change_state(context, agent, going, Reason::view_clear);
    } else {
        change_state(context, agent, going, cause.value_or(prey != nullptr ? Reason::found_prey : Reason::no_prey));
    }
}

void attack_prey(const Context& context, Agent& agent, Stalker& stalker) {
    const Player* prey = context.world.find_target(agent.status.target);
    if (prey == nullptr && agent.status.attack_phase == AttackPhase::wind_up) cancel_attack(agent);
    if (agent.status.attack_phase == AttackPhase::none) {
        hunt(context, agent, stalker, prey == nullptr ? Reason::target_gone : Reason::out_of_reach);
    } else if (prey != nullptr) {
        press_attack(context, agent, *prey);
    }
}

void withdraw(const Context& context, Agent& agent, std::optional<Reason> cause) {
    agent.status.target = no_player;
    go_into_hiding(context, agent, cause.has_value());
    change_state(context, agent, AgentState::idle, cause.value_or(Reason::no_prey));
}

/// Someone who has walked into the ambush, or who has a guard after them.
const Player* easy_prey(const Context& context, const Agent& agent, const Stalker& stalker) {
    const Player* found = nullptr;
    const level::HuntTuning& tuning = *agent.archetype->hunt;
    const bool is_in_place = !agent.wayfinder->has_way() && !agent.wayfinder->errand;
    context.world.player_grid.for_each_near(agent.position(), tuning.hunt_radius_m, [&](std::uint32_t slot, Vec3 feet) {
        const Player& player = context.world.players[slot];
        if (found != nullptr || !player.is_target()) return;
        const bool is_near =
            is_in_place && distance_squared(feet, agent.position()) < squared(agent.archetype->pacing->ambush_spring_m);
        const bool is_pursued =
            player.situation.pursuer && tuning.pursued_ratio < 1 && knows_of(agent, stalker.hunt, player.id);
        if (is_pursued || (is_near && is_clear_to_strike(context, agent.position(), player))) found = &player;
    });
    return found;
}

/// Whether he is still in ambush.
bool lie_in_wait(const Context& context, Agent& agent, Stalker& stalker, std::optional<Reason> cause) {
    const Wayfinder& finder = *agent.wayfinder;
    if (stalker.is_new_phase && context.world.find_target(agent.status.target) == nullptr)
        choose_prey(context, agent, stalker, true);
    const bool has_nowhere_to_wait = take_answer(agent) && !finder.has_way();
    if (has_nowhere_to_wait || (stalker.is_new_phase && agent.status.target == no_player)) {
        enter(agent, stalker, Phase::withdrawing, stalker.phase_reason);
        return false;
    }
    const bool is_cut_off = agent.mover.is_short_of_a_view && finder.since_answer_s > 1.5F && !finder.errand;
    if (stalker.is_new_phase || is_cut_off) set_errand(agent, {Errand::Kind::to_ambush, {{agent.status.target}}});

    const bool was_found = cause == Reason::released && !finder.has_way() && !finder.errand;
    if (const Player* prey = easy_prey(context, agent, stalker); prey != nullptr || was_found) {
        if (prey != nullptr) agent.status.target = prey->id;
        stalker.hunt.hunting_from = agent.position();
        // Long enough to get there, whatever the pressure.
        enter(agent, stalker, Phase::hunting, Reason::found_prey, 3);
        return false;
    }
    const bool is_on_his_way = follow_way(context, agent);
    if (!is_on_his_way) halt(agent);
    change_state(context, agent, is_on_his_way ? AgentState::stalking : AgentState::lurking,
                 cause.value_or(stalker.phase_reason));
    return true;
}

void act(const Context& context, Agent& agent, Stalker& stalker, std::optional<Reason> cause) {
    // He stays for a blow that a later view may still forbid.
    if (agent.attack.pending && stalker.is_new_phase)
        return resume_rest(context, agent, cause.value_or(Reason::in_reach));
    if (stalker.is_new_phase) cause = stalker.phase_reason;
    if (stalker.phase == Phase::ambushing && !lie_in_wait(context, agent, stalker, cause)) cause = stalker.phase_reason;

    if (stalker.phase == Phase::withdrawing) {
        withdraw(context, agent, cause);
    } else if (stalker.phase == Phase::hunting && agent.state() == AgentState::attacking) {
        attack_prey(context, agent, stalker);
    } else if (stalker.phase == Phase::hunting) {
        hunt(context, agent, stalker, cause);
    }
    stalker.is_new_phase = false;
}

class StalkerMind final : public Mind {
public:
    void calm(const Context& context, Agent& agent, Reason reason) override {
        stalker_.stalemate = {};
        stalker_.is_new_phase = stalker_.phase != Phase::hunting;
        show(agent, stalker_.phase);
        start_afresh(agent);
        change_state(context, agent, AgentState::idle, reason);
    }

    void decide(const Context& context, Agent& agent) override {
        update_memory_and_phase(context, agent);
        act(context, agent, stalker_, std::nullopt);
    }

    /// A glance neither cuts his rest short nor lets him walk away from a blow that a later view may still forbid.
    void resume(const Context& context, Agent& agent, Reason reason) override {
        update_memory_and_phase(context, agent);
        const bool is_resting = stalker_.phase == Phase::hunting && !agent.attack.rest.is_over();
        if (agent.attack.pending || is_resting) return resume_rest(context, agent, reason);
        act(context, agent, stalker_, reason);
    }

    void wait(const Context& context, Agent& agent) override {
        update_memory_and_phase(context, agent);
        if (stalker_.phase == Phase::hunting) show(agent, HuntActivity::none);
        if (context.world.find_target(agent.status.target) == nullptr) agent.status.target = no_player;
    }

    bool set_phase(Agent& agent, std::string_view name, float seconds) override {
        const std::optional<Phase> phase = enum_named<Phase>(name);
        if (phase) enter(agent, stalker_, *phase, Reason::ordered, seconds);
        return phase.has_value();
    }

    Memory remember(const Agent& /*agent*/) const override {
        return {std::string(name_of(stalker_.phase)), stalker_.until_next_phase.remaining_s()};
    }

    void recall(World& /*world*/, Agent& agent, AgentState /*state*/, const Memory& memory) override {
        const Phase phase = enum_named<Phase>(memory.phase).value_or(Phase::hunting);
        if (phase != Phase::hunting) enter(agent, stalker_, phase, Reason::restored, memory.seconds);
        stalker_.until_next_phase.start(memory.seconds);
        stalker_.hunt.hunting_from = agent.position();
    }

    void describe(StateVisitor& visit) override {
        STOCKSTILL_VISIT(stalker_, phase, phase_reason, is_new_phase, is_after_a_noise, until_next_phase,
                         until_next_pick);
        STOCKSTILL_VISIT(stalker_, hunt.approach, hunt.hunting_from, stared_at_s);
        STOCKSTILL_VISIT(stalker_.stalemate, held_up_s, is_reported);
        for (Scent& scent : visit.sized("scents", stalker_.hunt.scents)) STOCKSTILL_VISIT(scent, player, life);
    }

    void inspect(const Agent& agent, Thoughts& thoughts) const override {
        thoughts.unreachable = stalker_.hunt.unreachable;
        thoughts.phase_reason = stalker_.phase_reason;
        if (stalker_.phase != Phase::hunting) thoughts.add_timer(TimerKind::phase, stalker_.until_next_phase);
        if (stalker_.stalemate.held_up_s > 0 && !stalker_.stalemate.is_reported)
            thoughts.timers.push_back(
                {TimerKind::stalemate, agent.archetype->hunt->stalemate_s - stalker_.stalemate.held_up_s});
    }

private:
    void update_memory_and_phase(const Context& context, Agent& agent) {
        keep_track(context.world, agent, stalker_.hunt);
        update_phase(context, agent, stalker_);
        resist_a_stare(context, agent, stalker_);
    }

    Stalker stalker_;
};

}  // namespace

extern constinit const MindType stalker_mind{&level::stalker_kind, make_mind<StalkerMind>};

}  // namespace stockstill::sim
