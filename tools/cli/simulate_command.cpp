// `stockstill simulate`: the real server and real clients on a simulated network, as fast as they run.
#include <cstdio>
#include <memory>

#include <fmt/core.h>

#include "server/view/capture.hpp"
#include "tools/cli/subcommand.hpp"
#include "tools/cli/world_flags.hpp"
#include "tools/simulate/playthrough.hpp"

namespace stockstill::cli {
namespace {

struct SimulateFlags {
    WorldFlags world;
    std::string script;
    double seconds = 0;
    std::uint64_t seed = 1;
};

std::optional<simulate::Script> load_script(const std::string& path, const level::Level& level) {
    if (path.empty()) return simulate::Script{};
    level::Problems problems;
    auto script = simulate::read_script_file(path, level, problems);
    for (const level::Problem& problem : problems.sorted()) fmt::print(stderr, "{}\n", to_string(problem));
    return script;
}

int run_simulate(const SimulateFlags& flags) {
    const auto level = load_world(flags.world).level;
    auto script = level ? load_script(flags.script, *level) : std::nullopt;
    if (!script) return exit_failed;

    simulate::Playthrough playthrough(level, std::move(*script), flags.seed);
    const sim::World& world = playthrough.rig().world();
    view::Frame frame;
    std::string line;
    for (const Tick last_tick = world.ticks_in(flags.seconds); world.tick < last_tick && std::ferror(stdout) == 0;) {
        playthrough.tick();
        view::capture(world, view::Detail::outward, frame);
        line.clear();
        trace::write_line(line, frame, playthrough.names(), playthrough.drawn());
        std::fwrite(line.data(), 1, line.size(), stdout);
    }
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return exit_done;
    std::perror("stockstill: cannot write the trace");
    return exit_failed;
}

Subcommand describe_simulate() {
    const auto flags = std::make_shared<SimulateFlags>();
    Subcommand simulate{
        .name = "simulate",
        .summary = "Play a script on a simulated network, and print a JSON line for each tick",
        .flags = {{"--script", "The players and actions (TOML)", &flags->script},
                  {"--seconds", "How long to simulate", &flags->seconds, {{0, simulate::max_script_seconds}}, true},
                  {"--seed", "Decides every pause, and every lost packet", &flags->seed}},
        .run = [flags] { return run_simulate(*flags); }};
    add_world_flags(simulate.flags, flags->world);
    return simulate;
}

const Registration simulate_command{describe_simulate};

}  // namespace
}  // namespace stockstill::cli
