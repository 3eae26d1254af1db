// The real server and real clients on random levels and random links, with every promise checked on every frame.
// STOCKSTILL_SEED=N repeats one seed, and STOCKSTILL_SEEDS=N runs that many.
#include <cstdlib>

#include "server/bake/cache.hpp"
#include "tests/support/catch.hpp"
#include "tools/fairness/trial.hpp"

namespace stockstill::fairness {
namespace {

std::optional<std::uint64_t> number_in(const char* variable) {
    const char* text = std::getenv(variable);
    return text == nullptr ? std::nullopt : std::optional(std::strtoull(text, nullptr, 10));
}

/// Baking takes longer than a trial, so each level serves several seeds.
Arena arena_for(std::uint64_t seed, const std::vector<std::string>& overrides = {}, bool has_links = false) {
    const auto arena =
        make_arena(seed / 8, {.overrides = overrides, .cache_folder = level::user_cache_folder()}, has_links);
    if (!arena) FAIL(arena.error().message);
    return *arena;
}

Score run_seeds(std::uint64_t usual_count, bool has_host, bool has_links = false, bool has_obstacles = false) {
    const std::uint64_t first = number_in("STOCKSTILL_SEED").value_or(0);
    const std::uint64_t count = number_in("STOCKSTILL_SEED") ? 1 : number_in("STOCKSTILL_SEEDS").value_or(usual_count);
    Score total;
    Arena arena;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        if (seed == first || seed % 8 == 0) arena = arena_for(seed, {}, has_links);
        TrialPlan plan = random_plan(seed, 20);
        plan.has_host = has_host;
        plan.has_obstacles = has_obstacles;
        const Score score = run_trial(arena, plan);
        INFO("repeat with STOCKSTILL_SEED=" << seed);
        for (const std::string& fault : score.faults) FAIL_CHECK(fault);
        CHECK(score.holds_given_up == 0);
        total.add(score);
    }
    // Trials in which nothing happens would prove nothing.
    if (count >= 16) CHECK((total.glances > 3 * count && total.rewinds > 2 * count && total.hits > count / 2));
    CAPTURE(total.links_taken, total.rewinds_onto_links);
    if (count >= 16 && has_links) CHECK((total.links_taken > count && total.rewinds_onto_links > count / 4));
    return total;
}

TEST_CASE("the promises hold for players who connect directly") {
    CHECK(run_seeds(320, false).seen_moving_m == 0);
}

TEST_CASE("the promises hold when a host feeds the bodies and the players send their own views") {
    CHECK(run_seeds(120, true).seen_moving_m == 0);
}

TEST_CASE("the promises hold on ladders, drops, jumps and crawls that open and close") {
    CHECK(run_seeds(160, false, true).seen_moving_m == 0);
}

TEST_CASE("the promises hold among obstacles that come, go and drive about") {
    CHECK(run_seeds(100, false, false, true).seen_moving_m == 0);
}

TEST_CASE("the promises hold where there are both links and obstacles") {
    CHECK(run_seeds(60, false, true, true).seen_moving_m == 0);
}

TEST_CASE("the referee catches a server that does not compensate") {
    const Arena arena = arena_for(0, {"fairness.compensate=false"});
    const Entrant laggard{.link = {.rtt_ms = 300}};
    // Only about one hit in ten is unfair, so one trial may have none.
    Score score;
    for (std::uint64_t seed = 1; seed <= 5 && score.unfair_hits == 0; ++seed)
        score = run_trial(arena, {.seed = seed, .seconds = 400, .entrants = {laggard, laggard}});
    CHECK(score.seen_moving_m > 10);
    CHECK(score.unfair_hits > 0);
    CHECK_FALSE(score.faults.empty());
}

}  // namespace
}  // namespace stockstill::fairness
