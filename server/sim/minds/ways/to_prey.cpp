// A place from which to strike whichever player he can get to soonest, unseen.
#include "server/sim/body/reach.hpp"
#include "server/sim/minds/ways/destination.hpp"

namespace stockstill::sim {
namespace {

/// He would go this much further round to strike from close by.
constexpr float long_reach_detour_m = 15;
/// How far from a point of the grid a way can end.
constexpr float last_step_m = 1.2F;

class ToPrey final : public Destination {
public:
    explicit ToPrey(std::vector<Quarry> quarries) : quarries_(std::move(quarries)) {}

    Readiness prepare(const Survey& survey) override {
        const level::WeaponTuning weapon = survey.agent.archetype->weapon.value_or(level::WeaponTuning{});
        close_m_ = 0.9F * weapon.reach_m;
        long_reach_m_ = 0.95F * weapon.long_reach_m;
        for (const Quarry& quarry : quarries_) add_target(survey, quarry);
        return targets_.empty() || has_a_clear_run(survey) ? Readiness::needs_no_search : Readiness::ready;
    }

    float rank(Vec3 position, float cost) const override {
        // A little greedy, since ground costs more than 1 on average.
        constexpr float haste = 1.1F;
        float lowest = INFINITY;
        for (const Target& target : targets_) {
            const float left_m = std::max(glm::distance(position, target.spot.position) - close_m_, 0.0F);
            lowest = std::min(lowest, target.quarry.weight * (cost + haste * left_m));
        }
        return lowest;
    }

    void consider(const Survey& survey, level::GroundPoint point, Finish& best) override {
        const level::Place here = survey.grid.place(point);
        const level::GroundSearch::Visit& visit = survey.search.visit(point);
        for (std::size_t choice = 0; choice < targets_.size(); ++choice) {
            const Target& target = targets_[choice];
            if (distance_squared(here.position, target.spot.position) >
                squared(std::max(close_m_ + last_step_m, long_reach_m_)))
                continue;
            const Player* player = survey.context.world.find(target.quarry.player);
            if (player == nullptr || (here.is_on_a_link() && !target.spot.is_on_a_link())) continue;
            const auto offer = [&](const level::Place& end, float extra, bool is_in_view) {
                const float finish_rank = target.quarry.weight * (visit.cost + extra);
                if (finish_rank < best.rank) best = {finish_rank, point, end, is_in_view, choice};
            };
            if (const auto end = step_in(survey, here, target, *player)) {
                const Views::Viewer* watcher =
                    survey.views
                        .look_at(survey.context, survey.agent, end->position, planning_margin_m(survey.agent) - 0.1F)
                        .watcher;
                offer(*end,
                      glm::distance(here.position, end->position) +
                          (watcher != nullptr ? price_of_view(survey.agent, *watcher) : 0),
                      watcher != nullptr);
            }
            if (!visit.appraisal.is_noted && glm::distance(here.position, target.feet) <= long_reach_m_ &&
                is_clear_to_strike(survey.context, here.position, *player))
                offer(here, long_reach_detour_m, false);
        }
    }

    void annotate(const Survey& survey, const Finish& finish, Way& way) override {
        if (targets_.empty()) return;
        const Target& target = targets_[finish.choice];
        way.prey = target.quarry.player;
        way.prey_at = target.feet;
        way.plan.preference = target.quarry.preference;
        way.plan.shortest_m = std::max(
            path_between(survey, survey.agent.place, target.spot).length_m() - (target.is_exact ? 0 : close_m_), 0.0F);
    }

    std::size_t most_points() const override { return 20'000; }

private:
    struct Target {
        Quarry quarry;
        Vec3 feet{0};
        level::Place spot;
        bool is_exact = false;  // he must get to the spot itself, and not just within reach of it
    };

    void add_target(const Survey& survey, const Quarry& quarry) {
        constexpr std::uint64_t work_per_target = 30;
        survey.work += work_per_target;
        const Player* player = survey.context.world.find_target(quarry.player);
        const auto approach =
            player != nullptr ? place_to_strike_from(survey.context, survey.agent, *player) : std::nullopt;
        if (!approach) return;
        const auto ahead = place_to_cut_off(survey, *player, *approach);
        targets_.push_back({quarry, player->footing, ahead.value_or(*approach),
                            ahead || distance_to(approach->position, *player) > 0.3F});
    }

    /// Where someone who is running from a guard will be by the time that he could be there too.
    static std::optional<level::Place> place_to_cut_off(const Survey& survey, const Player& player,
                                                        const level::Place& approach) {
        constexpr float too_near_to_bother_m = 6;
        const float distance_m = glm::distance(survey.agent.position(), player.feet);
        const std::optional<Vec3>& pursuer = player.situation.pursuer;
        if (!pursuer || distance_m < too_near_to_bother_m ||
            glm::dot(player.pace.velocity_mps, player.feet - *pursuer) <= 0)
            return std::nullopt;
        const Vec3 lead = player.pace.velocity_mps * std::min(survey.agent.archetype->hunt->cut_off_s,
                                                              distance_m / survey.agent.archetype->run_speed_mps);
        const auto strides = static_cast<int>(glm::length(lead));
        level::Place ahead = approach;
        for (int stride = 0; stride < strides; ++stride) {
            const level::Place next =
                survey.navigator.slide(ahead, ahead.position + lead / static_cast<float>(strides));
            if (!survey.navigator.may_enter(next)) break;
            ahead = next;
        }
        return strides > 1 ? std::optional(ahead) : std::nullopt;
    }

    /// Whether a straight, unseen line leads to his prey, and nobody else could be had sooner.
    bool has_a_clear_run(const Survey& survey) const {
        const Target& prey = targets_.front();
        const Vec3 from = survey.agent.position();
        const auto least_rank = [&](const Target& target) {
            return target.quarry.weight * glm::distance(from, target.spot.position);
        };
        if (prey.is_exact ||
            std::ranges::any_of(targets_, [&](const Target& rival) { return least_rank(rival) < least_rank(prey); }))
            return false;
        level::Path& path = survey.context.worker.scratch_path;
        const float margin_m = planning_margin_m(survey.agent) - 0.1F;
        const Vec3 end = glm::mix(prey.spot.position, from,
                                  std::min(close_m_ / (glm::distance(from, prey.spot.position) + 1e-3F), 1.0F));
        return !survey.views.look_at(survey.context, survey.agent, end, margin_m) &&
               survey.navigator.find_straight_path(survey.agent.place, prey.spot.position, path) &&
               std::abs(path.end().position.y - prey.spot.position.y) < 0.5F &&
               metres_in_view(survey, path, margin_m, close_m_) == 0;
    }

    /// Where he would strike from, if that is one step from here.
    std::optional<level::Place> step_in(const Survey& survey, const level::Place& here, const Target& target,
                                        const Player& player) const {
        const float within_m = target.is_exact ? 0 : close_m_;
        const Vec3 offset = target.spot.position - here.position;
        const float step_m = std::max(glm::length(offset) - within_m, 0.0F);
        if (step_m > last_step_m) return std::nullopt;
        const level::Place end = survey.navigator.slide(here, here.position + normalize_or(offset, Vec3{0}) * step_m);
        ++survey.work;
        if (glm::distance(end.position, target.spot.position) > within_m + 0.1F) return std::nullopt;
        // They may have moved since the search began, and the ray is to where they were.
        const Vec3 chest = chest_of(survey.context.world, player) - player.feet;
        return target.is_exact || can_pass(survey.context, end.position + chest, target.feet + chest)
                   ? std::optional(end)
                   : std::nullopt;
    }

    std::vector<Quarry> quarries_;
    std::vector<Target> targets_;
    float close_m_ = 0;
    float long_reach_m_ = 0;
};

}  // namespace

std::unique_ptr<Destination> way_to_prey(const Errand& errand) {
    return std::make_unique<ToPrey>(errand.quarries);
}

}  // namespace stockstill::sim
