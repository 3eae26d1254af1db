#include "tools/bots/parts.hpp"

#include "tests/support/catch.hpp"

namespace stockstill::bots {
namespace {

constexpr Noticed in_the_open{make_agent_id(3, 1), {0, 0, 7}, 7, true};
constexpr Noticed behind_a_wall{make_agent_id(3, 1), {0, 0, 7}, 7, false};

/// What the part does in 20 s in which nothing around it changes.
std::vector<Plan> plans_of(BotPart part, Situation situation) {
    Random random;
    Plan plan;
    std::vector<Plan> plans;
    for (int decision = 0; decision < 100; ++decision) {
        situation.now_s = 0.2 * decision;
        play_part(part, situation, random, plan);
        plans.push_back(plan);
    }
    return plans;
}

}  // namespace

TEST_CASE("a starer goes to find a stalker, and then mostly stares, with glances well away") {
    CHECK(plans_of(BotPart::starer, {.stalker = behind_a_wall}).back().move == Plan::Move::approach);
    const std::vector<Plan> plans = plans_of(BotPart::starer, {.stalker = in_the_open});
    CHECK(plans.back().focus == in_the_open.id);
    CHECK(std::ranges::count(plans, 0.0F, &Plan::glance_deg) > 60);
    CHECK(std::ranges::count_if(plans, [](const Plan& plan) { return std::abs(plan.glance_deg) > 100; }) > 10);
}

TEST_CASE("a fighter shoots only along a clear line, and not at every decision") {
    const auto shots = [](const Noticed& guard) {
        return std::ranges::count_if(plans_of(BotPart::fighter, {.guard = guard}), &Plan::damage);
    };
    CHECK(shots(behind_a_wall) == 0);
    CHECK(shots(in_the_open) == Approx(25).margin(8));
}

TEST_CASE("a runner is noisy and outruns a guard; an explorer is quiet and does not") {
    constexpr float guard_run_mps = 4.5F;
    const std::vector<Plan> runner = plans_of(BotPart::runner, {.pursuer = in_the_open});
    CHECK(runner.back().move == Plan::Move::flee);
    CHECK(runner.back().speed_mps > guard_run_mps);
    CHECK(std::ranges::count_if(runner, &Plan::loudness) >= 2);

    const std::vector<Plan> explorer = plans_of(BotPart::explorer, {.pursuer = in_the_open});
    CHECK(explorer.back().speed_mps < guard_run_mps);
    CHECK(std::ranges::none_of(explorer, &Plan::loudness));
}

}  // namespace stockstill::bots
