// Gives each archetype a navigation graph with the links that he may use, and with what the areas cost him.
#include <set>

#include "server/space/ground_points.hpp"
#include "server/space/navigator.hpp"
#include "server/world/level.hpp"
#include "server/world/tuning.hpp"

namespace stockstill::level {
namespace {

/// Of all the level's graphs together: about 30 MB.
constexpr std::size_t most_whole_ground_points = 200'000;

bool find_the_same_ways(const Level& level, std::size_t one, std::size_t other) {
    return body_of(level.archetypes[one]) == body_of(level.archetypes[other]) &&
           std::ranges::all_of(level.links, [&](const Link& link) { return link.admits(one) == link.admits(other); }) &&
           std::ranges::all_of(level.areas, [&](const Area& area) { return area.costs[one] == area.costs[other]; });
}

/// A link with no floor for him at one of its ends is not his to use.
std::vector<Passage> lay_passages(const Level& level, std::size_t archetype, std::shared_ptr<const NavGraph> graph) {
    const Navigator navigator(std::move(graph));
    std::vector<Passage> passages;
    for (std::size_t index = 0; index < level.links.size(); ++index) {
        const Link& link = level.links[index];
        const auto from = link.admits(archetype) ? navigator.floor_near(link.from) : std::nullopt;
        const auto to = from ? navigator.floor_near(link.to) : std::nullopt;
        if (!from || !to || distance_squared(from->position, to->position) < squared(shortest_link_m)) continue;
        passages.push_back(lay_passage(link, static_cast<LinkIndex>(index), *from, *to,
                                       level.archetypes[archetype].radius_m, *level.occluders, level.doors));
    }
    return passages;
}

std::shared_ptr<const NavGraph> make_nav_graph(const Level& level, std::size_t archetype, std::size_t most_points) {
    std::vector<PricedBox> areas;
    for (const Area& area : level.areas) {
        if (area.costs[archetype] != 1) areas.push_back({area.box, area.costs[archetype]});
    }
    const auto graph = std::make_shared<NavGraph>(*level.nav_meshes[archetype], level.doors, areas);
    if (!level.links.empty()) graph->set_passages(lay_passages(level, archetype, graph), level.links);
    graph->set_whole_ground(GroundPoints::whole(Navigator(graph), most_points));
    return graph;
}

/// For each archetype, the first that can share his graph.
std::vector<std::size_t> graph_owners(const Level& level) {
    std::vector<std::size_t> owners;
    for (std::size_t archetype = 0; archetype < level.archetypes.size(); ++archetype) {
        std::size_t owner = 0;
        while (owner < archetype && (owners[owner] != owner || !find_the_same_ways(level, owner, archetype))) ++owner;
        owners.push_back(owner);
    }
    return owners;
}

}  // namespace

std::size_t count_nav_graphs(const Level& level) {
    const std::vector<std::size_t> owners = graph_owners(level);
    return std::set(owners.begin(), owners.end()).size();
}

void link_nav_graphs(Level& level) {
    const std::size_t most_points = most_whole_ground_points / count_nav_graphs(level);
    for (const std::size_t owner : graph_owners(level)) {
        const bool is_made = owner < level.nav_graphs.size();
        level.nav_graphs.push_back(is_made ? level.nav_graphs[owner] : make_nav_graph(level, owner, most_points));
    }
    const bool is_plain = level.links.empty() && level.areas.empty();
    level.plain_graph =
        is_plain ? level.nav_graphs.front() : std::make_shared<const NavGraph>(*level.nav_meshes.front(), level.doors);
}

}  // namespace stockstill::level
