#include "server/sim/minds/tasks/wayfinder.hpp"

#include <utility>

#include "server/sim/context.hpp"
#include "server/sim/state_visitor.hpp"

namespace stockstill::sim {
namespace {

constexpr std::size_t most_marks = 12;
constexpr std::size_t most_footprints = 3;
constexpr float footprint_gap_m = 3.5F;

void add_mark(Wayfinder& finder, Vec3 position, bool is_in_view, float seconds) {
    std::erase_if(finder.marks, [&](const Mark& mark) {
        return mark.is_in_view == is_in_view && distance_squared(mark.position, position) < squared(0.5F);
    });
    if (finder.marks.size() == most_marks) finder.marks.erase(finder.marks.begin());
    finder.marks.push_back({position, is_in_view, {}});
    finder.marks.back().life.start(seconds);
}

/// The corner at the end of the stretch that he is nearest to, among those near this one.
std::size_t corner_ahead(const Way& way, Vec3 feet, std::size_t about) {
    const std::vector<Vec3>& corners = way.plan.corners;
    std::size_t best = about;
    float best_squared = INFINITY;
    for (std::size_t corner = about - std::min<std::size_t>(about, 2); corner < std::min(about + 3, corners.size());
         ++corner) {
        const Vec3 from = corner == 0 ? way.start : corners[corner - 1];
        const float gap_squared =
            distance_squared(feet, glm::mix(from, corners[corner], share_along(from, corners[corner], feet)));
        if (gap_squared > best_squared + 1e-4F) continue;
        best = corner;
        best_squared = gap_squared;
    }
    return best;
}

/// Where he would be after some way along these corners.
Vec3 point_along(Vec3 from, std::span<const Vec3> corners, float distance_m) {
    for (const Vec3 corner : corners) {
        const float stretch_m = glm::distance(from, corner);
        if (stretch_m > distance_m) return glm::mix(from, corner, distance_m / stretch_m);
        distance_m -= stretch_m;
        from = corner;
    }
    return from;
}

void note_any_turning_back(Agent& agent, Vec3 was_heading_for) {
    constexpr float first_resolve_s = 1.5F;
    constexpr int most_doublings = 3;
    Wayfinder& finder = *agent.wayfinder;
    const Vec3 heading_for =
        point_along(agent.position(), std::span(finder.way.plan.corners).subspan(finder.next_corner), 4);
    if (glm::dot(heading_for - agent.position(), was_heading_for - agent.position()) >= 0) return;
    finder.resolve.start(first_resolve_s * static_cast<float>(1 << finder.times_turned_back) *
                         agent.random.between(1, 1.5F));
    finder.times_turned_back = std::min(finder.times_turned_back + 1, most_doublings);
}

/// Whether he has been seen, held up or come upon.
bool is_disturbed(const World& world, const Agent& agent) {
    constexpr float rethink_s = 1.5F;
    const Wayfinder& finder = *agent.wayfinder;
    if (finder.errand || finder.since_answer_s < rethink_s) return false;
    bool is_crowded = false;
    world.player_grid.for_each_near(agent.position(), agent.archetype->pacing->withdraw_m / 2,
                                    [&](std::uint32_t /*slot*/, Vec3 /*feet*/) { is_crowded = true; });
    return agent.mover.is_short_of_a_view || (is_crowded && !finder.has_way());
}

}  // namespace

void start_afresh(Agent& agent) {
    Wayfinder& finder = *agent.wayfinder;
    finder = {.errand_number = finder.errand_number + 1,
              .since_answer_s = INFINITY,
              .chosen = finder.chosen,
              .bias_seed = agent.random.next(),
              .marks = std::move(finder.marks),
              .lurked_at = finder.lurked_at};
}

void set_errand(Agent& agent, Errand errand) {
    agent.wayfinder->errand = std::move(errand);
    ++agent.wayfinder->errand_number;
}

bool wants_new_way(const World& world, const Agent& agent) {
    constexpr float lively_s = 0.3F;
    constexpr float settled_s = 1;
    const Wayfinder& finder = *agent.wayfinder;
    if (finder.errand || finder.answer) return false;
    if (world.obstacles.since_ground_freed_s == 0 && finder.has_way()) return true;
    if (finder.since_answer_s < lively_s) return false;
    const auto has_just_turned = [&](const Pair& pair) {
        return world.players[pair.slot].situation.steady_s < settled_s;
    };
    return finder.since_answer_s >= settled_s || !agent.mover.is_short_of_a_view ||
           (agent.watched && std::ranges::any_of(agent.watched->pairs, has_just_turned));
}

bool take_answer(Agent& agent) {
    Wayfinder& finder = *agent.wayfinder;
    if (!finder.answer) return false;
    std::optional<Vec3> was_heading_for;
    if (finder.has_way())
        was_heading_for =
            point_along(agent.position(), std::span(finder.way.plan.corners).subspan(finder.next_corner), 4);
    finder.way = *std::exchange(finder.answer, std::nullopt);
    finder.since_answer_s = 0;
    finder.chosen = finder.way.prey;
    finder.next_corner = corner_ahead(finder.way, agent.position(), 0);
    if (was_heading_for && finder.has_way()) note_any_turning_back(agent, *was_heading_for);
    return true;
}

bool follow_way(const Context& context, Agent& agent) {
    Wayfinder& finder = *agent.wayfinder;
    const Mover& mover = agent.mover;
    const std::vector<Vec3>& corners = finder.way.plan.corners;
    if (!finder.has_way()) return false;
    // A glance may have put him back.
    if (mover.progress == Progress::halted)
        finder.next_corner = corner_ahead(finder.way, agent.position(), finder.next_corner);

    if (mover.progress != Progress::halted && mover.trip.goal == corners[finder.next_corner]) {
        // He turns a corner in his stride, and stops only at the last.
        const bool is_last = finder.next_corner + 1 == corners.size();
        const bool is_a_step_off =
            mover.has_path && mover.remaining_m < agent.archetype->run_speed_mps * context.world.dt();
        if (mover.progress == Progress::under_way && (is_last || !is_a_step_off)) return true;
        const bool has_failed = mover.progress == Progress::cut_off || mover.progress == Progress::stuck;
        if (has_failed) shun_this_approach(agent);
        finder.next_corner = has_failed ? corners.size() : finder.next_corner + 1;
        if (!finder.has_way()) return false;
    }
    start_trip(context, agent, {.goal = corners[finder.next_corner], .gait = Gait::run, .good_enough_m = 1});
    return true;
}

bool close_in(const Context& context, Agent& agent, const Player& prey, Vec3 approach) {
    Wayfinder& finder = *agent.wayfinder;
    const Plan& plan = finder.way.plan;
    const float strayed_m = glm::distance(prey.footing, finder.way.prey_at);
    const bool is_on_last_stretch = finder.next_corner + 1 == plan.corners.size();
    if (finder.way.prey != prey.id || strayed_m > (is_on_last_stretch ? 0.5F : 5 + plan.length_m / 4))
        finder.next_corner = plan.corners.size();
    const bool is_on_his_way = follow_way(context, agent);
    if (!is_on_his_way) pursue(context, agent, approach);
    return is_on_his_way;
}

bool go_into_hiding(const Context& context, Agent& agent, bool is_new_start) {
    take_answer(agent);
    if ((is_new_start && !agent.wayfinder->errand) || is_disturbed(context.world, agent))
        set_errand(agent, {Errand::Kind::to_hiding});
    if (follow_way(context, agent)) return true;
    halt(agent);
    return agent.wayfinder->errand.has_value();
}

bool is_lurking(Agent& agent, bool is_after_prey) {
    Vec3& lurked_at = agent.wayfinder->lurked_at;
    if (agent.mover.is_short_of_a_view && agent.mover.progress == Progress::under_way) {
        lurked_at = agent.position();
        return true;
    }
    return is_after_prey && agent.state() == AgentState::lurking &&
           distance_squared(agent.position(), lurked_at) < squared(0.15F);
}

Plan plan_ahead(const Wayfinder& finder) {
    Plan plan = finder.way.plan;
    const auto passed = static_cast<std::ptrdiff_t>(std::min(finder.next_corner, plan.corners.size()));
    plan.corners.erase(plan.corners.begin(), plan.corners.begin() + passed);
    return plan;
}

void learn_from_views(const World& world, Agent& agent) {
    constexpr float most_wariness_s = 15;
    constexpr float calms_by_share = 0.25F;
    constexpr float surprise_lasts_s = 3;
    Wayfinder& finder = *agent.wayfinder;
    finder.since_answer_s += world.dt();
    finder.resolve.advance(world.dt_s);
    std::erase_if(finder.marks, [&](Mark& mark) { return mark.life.advance(world.dt_s); });

    const bool is_held_up = agent.mover.is_short_of_a_view;
    // Time for which he is stared at says nothing of where else they look.
    if (!agent.is_watched())
        finder.wariness_s =
            std::clamp(finder.wariness_s + (is_held_up ? 1 : -calms_by_share) * world.dt(), 0.0F, most_wariness_s);
    const bool is_a_surprise =
        is_held_up && finder.has_way() && finder.way.plan.in_view_m == 0 && finder.since_answer_s < 3 * world.dt();
    if (is_a_surprise)
        add_mark(finder, agent.position() + normalize_or(flat(agent.mover.trip.goal - agent.position()), Vec3{0}), true,
                 surprise_lasts_s);

    if (agent.is_watched() && agent.state() != AgentState::frozen) shun_this_approach(agent);
    if (!finder.footprints.empty() &&
        distance_squared(finder.footprints.back(), agent.position()) < squared(footprint_gap_m))
        return;
    if (finder.footprints.size() == most_footprints) finder.footprints.erase(finder.footprints.begin());
    finder.footprints.push_back(agent.position());
}

void shun_this_approach(Agent& agent) {
    Wayfinder& finder = *agent.wayfinder;
    for (const Vec3 footprint : finder.footprints)
        add_mark(finder, footprint, false, agent.archetype->hunt->avoid_spotted_s);
}

void describe_wayfinder(StateVisitor& visit, Wayfinder& wayfinder) {
    STOCKSTILL_VISIT(wayfinder, chosen, bias_seed, wariness_s, resolve, times_turned_back, lurked_at);
    for (Mark& mark : visit.sized("marks", wayfinder.marks)) STOCKSTILL_VISIT(mark, position, is_in_view, life);
    for (Vec3& footprint : visit.sized("footprints", wayfinder.footprints)) visit("footprint", footprint);
    STOCKSTILL_VISIT(wayfinder, since_answer_s, next_corner);
    for (Vec3& corner : visit.sized("corners", wayfinder.way.plan.corners)) visit("corner", corner);
}

}  // namespace stockstill::sim
