#include "server/sim/minds/ways/planner.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <utility>

#include "server/sim/minds/ways/way_search.hpp"

namespace stockstill::sim {
namespace {

/// About a third of a millisecond a tick, at 30 Hz.
constexpr std::uint64_t way_budget_per_s = 100'000;
/// For each hunter with an errand, while all of those still have a way to be going on with.
constexpr std::uint64_t unhurried_budget_per_s = 18'000;
constexpr std::uint64_t work_per_turn = 250;
/// Each keeps a few bytes for every point of the grid.
constexpr std::size_t most_searches = 8;
/// No more than half of the searches may be this long, so that a few hopeless errands cannot starve the rest.
constexpr std::uint64_t long_search_work = 15'000;
/// About 30 MB. A grid that has grown past it is begun again.
constexpr std::size_t most_ground_points = 200'000;

bool has_errand(const Agent* agent) {
    return agent != nullptr && agent->wayfinder && agent->wayfinder->errand;
}

std::uint64_t budget_per_s(const World& world) {
    std::uint64_t budget = 0;
    for (const std::uint16_t slot : world.hunters) {
        const Agent& agent = world.agents[slot];
        if (!has_errand(&agent)) continue;
        budget += unhurried_budget_per_s;
        if (!agent.wayfinder->has_way() || budget >= way_budget_per_s) return way_budget_per_s;
    }
    return budget;
}

}  // namespace

struct WayPlanner {
    /// Gives it the next errand that is waiting, if there is one.
    void assign(World& world, WaySearch& search, std::size_t& unasked) {
        for (; unasked > 0 && search.agent() == AgentId::none; --unasked) {
            const Agent& agent = world.agents[world.hunters[next_hunter++ % world.hunters.size()]];
            if (has_errand(&agent) && std::ranges::find(searches, agent.id, &WaySearch::agent) == searches.end())
                search.begin(world, agent);
        }
    }

    bool is_one_too_long(const WaySearch& search) const {
        const auto is_long = [](const WaySearch& one) {
            return one.agent() != AgentId::none && one.work() > long_search_work;
        };
        return is_long(search) && search.work() <= long_search_work + 2 * work_per_turn &&
               std::cmp_greater(std::ranges::count_if(searches, is_long), most_searches / 2);
    }

    std::map<const level::NavOverlay*, level::GroundGrid> grids;  // never gone through in order
    std::array<WaySearch, most_searches> searches;
    std::size_t next_search = 0;
    std::size_t next_hunter = 0;
};

bool plan_ways(World& world) {
    const std::uint64_t budget = budget_per_s(world) / world.settings().tick_hz;
    if (budget == 0) return false;
    if (!world.way_planner) world.way_planner = std::make_shared<WayPlanner>();
    WayPlanner& planner = *world.way_planner;
    std::uint64_t work = 0;
    std::size_t unasked = world.hunters.size();
    bool has_outgrown = false;
    for (std::size_t idle = 0; work < budget && idle < most_searches;) {
        WaySearch& search = planner.searches[planner.next_search++ % most_searches];
        if (!has_errand(world.find(search.agent())) || planner.is_one_too_long(search)) search.give_up(world);
        planner.assign(world, search, unasked);
        const Agent* agent = world.find(search.agent());
        idle = agent == nullptr ? idle + 1 : 0;
        if (agent == nullptr) continue;
        const level::NavOverlay* overlay = world.nav_overlays[agent->archetype_index].get();
        level::GroundGrid& grid = planner.grids.try_emplace(overlay, overlay->graph()).first->second;
        work += search.advance(world, grid, std::min(work_per_turn, budget - work));
        has_outgrown = has_outgrown || grid.has_grown_past(most_ground_points);
    }
    world.counters.way_work += work;
    if (has_outgrown) world.way_planner.reset();
    return work >= budget;
}

}  // namespace stockstill::sim
