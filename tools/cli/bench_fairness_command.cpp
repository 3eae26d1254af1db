// `stockstill bench fairness`: the promises under lag, measured with compensation on and off.
#include <memory>

#include <fmt/format.h>

#include "tools/cli/complaints.hpp"
#include "tools/cli/subcommand.hpp"
#include "tools/cli/world_flags.hpp"
#include "tools/fairness/duel.hpp"
#include "tools/fairness/trial.hpp"

namespace stockstill::cli {
namespace {

constexpr std::array fairness_round_trips_ms{0.0F, 60.0F, 150.0F, 300.0F};
constexpr std::array fairness_losses{0.0F, 0.05F, 0.1F};

struct FairnessFlags {
    std::uint64_t glances = 12'000;
    std::uint64_t seed = 1;
};

/// The levels for one setting of the switch.
struct FairnessGrounds {
    std::vector<fairness::Arena> arenas;
    std::shared_ptr<const level::Level> duel;
};

Result<FairnessGrounds> make_fairness_grounds(std::uint64_t seed, bool compensate) {
    constexpr std::uint64_t arenas = 8;
    const level::LoadOptions options =
        load_options({.overrides = {"tick_hz=30", fmt::format("fairness.compensate={}", compensate)}});
    const auto duel = fairness::make_duelling_ground(options);
    if (!duel) return duel.error();
    FairnessGrounds grounds{.duel = *duel};
    for (std::uint64_t index = 0; index < arenas; ++index) {
        auto arena = fairness::make_arena(seed + index, options);
        if (!arena) return arena.error();
        grounds.arenas.push_back(std::move(*arena));
    }
    return grounds;
}

fairness::Score print_fairness_row(const FairnessGrounds& grounds, const simulate::LinkFaults& link,
                                   const FairnessFlags& flags) {
    constexpr double trial_s = 60;
    constexpr int duels = 10;
    constexpr std::uint64_t rows = fairness_round_trips_ms.size() * fairness_losses.size();
    const bool compensates = grounds.duel->settings.fairness.compensate;
    fairness::Score score;
    for (std::uint64_t trial = 0; score.glances * rows < flags.glances; ++trial) {
        const fairness::TrialPlan plan{flags.seed + trial, trial_s, {{link}, {link}}};
        const fairness::Score result = run_trial(grounds.arenas[trial % grounds.arenas.size()], plan);
        if (compensates && !result.faults.empty()) fmt::print(stderr, "trial {}, {}\n", trial, result.faults.front());
        score.add(result);
    }
    fmt::print("| {:3} ms | {:2.0f}% | {:>3} | {:7} | {:11.0f} | {:4} of {:4} | {:6.2f} | {:6.2f}% | {:6.2f} |\n",
               link.rtt_ms, 100 * link.loss, compensates ? "on" : "off", score.glances, 100 * score.seen_moving_m,
               score.unfair_hits, score.hits, fairness::ground_gained_m(grounds.duel, link, duels),
               100 * static_cast<double>(score.undrawn_frames) /
                   static_cast<double>(std::max<std::uint64_t>(score.visible_frames, 1)),
               score.worst_disagreement_m);
    std::fflush(stdout);
    return score;
}

int run_bench_fairness(const FairnessFlags& flags) {
    const auto with = make_fairness_grounds(flags.seed, true);
    const auto without = make_fairness_grounds(flags.seed, false);
    if (!with || !without) return complain((with ? without : with).error());
    fmt::print(
        "| Round trip | Loss | Compensation | Glances | Seen moving (cm) | Unfair hits | Ground gained (m) "
        "| Frames not drawn | Worst disagreement (m) |\n|--:|--:|---|--:|--:|--:|--:|--:|--:|\n");
    fairness::Score total;
    for (const float rtt_ms : fairness_round_trips_ms) {
        for (const float loss : fairness_losses) {
            const simulate::LinkFaults link{.rtt_ms = rtt_ms, .jitter_ms = rtt_ms / 10, .loss = loss};
            total.add(print_fairness_row(*with, link, flags));
            print_fairness_row(*without, link, flags);
        }
    }
    fmt::print("\nWith compensation: {:.0f} cm seen moving and {} unfair hits, over {} glances and {} hits.\n",
               100 * total.seen_moving_m, total.unfair_hits, total.glances, total.hits);
    return total.seen_moving_m == 0 && total.unfair_hits == 0 ? exit_done : exit_failed;
}

}  // namespace

Subcommand describe_bench_fairness() {
    const auto flags = std::make_shared<FairnessFlags>();
    return {.name = "fairness",
            .summary = "Measure the stalker's fairness on simulated links, with and without compensation",
            .flags = {{"--glances N",
                       "How many to judge with compensation, and as many without",
                       &flags->glances,
                       {{1, no_real_limit}}},
                      {"--seed N", "Decides the levels, the players and the links", &flags->seed}},
            .run = [flags] { return run_bench_fairness(*flags); }};
}

}  // namespace stockstill::cli
