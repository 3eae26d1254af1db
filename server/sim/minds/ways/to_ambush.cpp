// A hidden place just beyond a passage that his prey must take. The passages are found by walking out from the prey in
// every direction: the more ground that is reached through a point, the likelier they are to pass it.
#include <ranges>
#include <unordered_map>
#include <utility>

#include "server/sim/body/reach.hpp"
#include "server/sim/minds/ways/destination.hpp"

namespace stockstill::sim {
namespace {

class ToAmbush final : public Destination {
public:
    explicit ToAmbush(PlayerId prey) : prey_(prey) {}

    Readiness prepare(const Survey& survey) override {
        const auto appraise = [&](level::GroundPoint point) {
            return level::Appraisal{survey.navigator.may_enter(survey.grid.place(point)) ? 1 : INFINITY};
        };
        const auto by_cost = [](level::GroundPoint /*point*/, float cost) { return cost; };
        if (!std::exchange(has_begun_, true)) {
            const Player* prey = survey.context.world.find_target(prey_);
            const auto from =
                prey != nullptr ? place_to_strike_from(survey.context, survey.agent, *prey) : std::nullopt;
            if (!from) return Readiness::needs_no_search;
            survey.search.start(survey.grid, survey.navigator, *from, appraise, by_cost);
        }
        if (passages_.empty()) {
            if (survey.search.next_rank().value_or(INFINITY) < walked_out_m &&
                survey.search.closed().size() < most_points()) {
                survey.search.advance(survey.grid, survey.navigator, appraise, by_cost);
                return Readiness::not_yet;
            }
            find_passages(survey);
        }
        if (tried_ == passages_.size()) return Readiness::needs_no_search;
        passage_ = survey.grid.place(passages_[tried_]).position;
        find_spots(survey, passages_[tried_++]);
        return spots_.empty() ? Readiness::not_yet : Readiness::ready;
    }

    float rank(Vec3 position, float cost) const override {
        return cost + std::max(glm::distance(position, passage_) - beyond_m, 0.0F);
    }

    void consider(const Survey& survey, level::GroundPoint point, Finish& best) override {
        if (!std::ranges::binary_search(spots_, point)) return;
        const level::Place here = survey.grid.place(point);
        const float finish_rank = survey.search.visit(point).cost + 3 * glm::distance(here.position, passage_);
        if (finish_rank < best.rank) best = {finish_rank, point, here};
    }

    std::size_t most_points() const override { return 5000; }

private:
    static constexpr float walked_out_m = 26;
    static constexpr float nearest_passage_m = 3;
    static constexpr float furthest_passage_m = 16;
    static constexpr float beyond_m = 5;
    static constexpr std::size_t most_passages = 5;

    void find_passages(const Survey& survey) {
        const auto reached = survey.search.closed();
        std::unordered_map<level::GroundPoint, float> ground_beyond;
        std::vector<std::pair<float, level::GroundPoint>> ranked;
        for (const level::GroundPoint point : std::views::reverse(reached)) {
            const level::GroundSearch::Visit& visit = survey.search.visit(point);
            const float beyond = ground_beyond[point] + 1;
            ground_beyond[visit.parent] += beyond;
            // Further out there is less ground left to reach, which the square root makes up for.
            if (visit.cost >= nearest_passage_m && visit.cost <= furthest_passage_m)
                ranked.emplace_back(beyond * std::sqrt(visit.cost) *
                                        (1.3F - random_bias_at(survey.agent, survey.grid.place(point).position, 6)),
                                    point);
        }
        survey.work += reached.size();
        std::ranges::sort(ranked, std::greater());
        for (const auto& entry : ranked) {
            const auto is_the_same = [&](level::GroundPoint other) {
                return distance_squared(survey.grid.place(other).position, survey.grid.place(entry.second).position) <
                       squared(3);
            };
            if (std::ranges::none_of(passages_, is_the_same)) passages_.push_back(entry.second);
            if (passages_.size() == most_passages) break;
        }
    }

    /// Round the corner from the passage, out of its way, and not where he has just been waiting.
    void find_spots(const Survey& survey, level::GroundPoint passage) {
        const float passage_cost = survey.search.visit(passage).cost;
        for (const level::GroundPoint point : survey.search.closed()) {
            const float further_m = survey.search.visit(point).cost - passage_cost;
            const level::Place here = survey.grid.place(point);
            if (further_m < 1 || further_m > beyond_m ||
                distance_squared(here.position, passage_) > squared(further_m + 0.5F))
                continue;
            const bool is_usable =
                can_wait_at(survey, here) && distance_squared(here.position, survey.agent.position()) > squared(4);
            if (is_usable && can_pass(survey.context, passage_ + up, here.position + up) &&
                survey.views.is_hidden_at(survey.context, survey.agent, here.position))
                spots_.push_back(point);
        }
        std::ranges::sort(spots_);
    }

    PlayerId prey_;
    bool has_begun_ = false;
    std::vector<level::GroundPoint> passages_;  // the likeliest first
    std::size_t tried_ = 0;
    Vec3 passage_{0};
    std::vector<level::GroundPoint> spots_;
};

}  // namespace

std::unique_ptr<Destination> way_to_ambush(const Errand& errand) {
    return std::make_unique<ToAmbush>(errand.quarries.empty() ? no_player : errand.quarries.front().player);
}

}  // namespace stockstill::sim
