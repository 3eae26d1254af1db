#include "server/sim/minds/ways/searches.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <utility>

#include "protocol/base/prefetch.hpp"
#include "server/sim/minds/ways/whereabouts.hpp"

namespace stockstill::sim {
namespace {

/// Anyone further searches on the spot.
constexpr std::size_t most_shared_searches = 24;
constexpr std::size_t most_search_points = 100'000;
constexpr int search_updates_per_s = 5;

}  // namespace

struct Searches {
    struct Entry {
        std::uint32_t number = 0;  // 0 while it is free
        const level::NavOverlay* overlay = nullptr;
        Whereabouts whereabouts;
        std::vector<Agent*> members;  // of this tick
    };

    /// A search from the same place, or a new one, or none if there is no room.
    Entry* entry_for(const World& world, const Agent& agent) {
        const Searcher& searcher = *agent.searcher;
        const level::NavOverlay* overlay = world.nav_overlays[agent.archetype_index].get();
        for (Entry& entry : entries) {
            if (entry.number != 0 && entry.overlay == overlay && entry.whereabouts.serves(searcher)) return &entry;
        }
        const auto free = std::ranges::find(entries, 0U, &Entry::number);
        if (free == entries.end()) return nullptr;
        free->number = ++last_number;
        free->overlay = overlay;
        free->whereabouts.begin(searcher);
        return &*free;
    }

    void enrol(const World& world, Agent& agent) {
        Searcher& searcher = *agent.searcher;
        const auto known = std::ranges::find(entries, searcher.search, &Entry::number);
        Entry* entry = searcher.search != 0 && known != entries.end() ? &*known : nullptr;
        if (std::exchange(searcher.is_new, false) || (searcher.search != 0 && entry == nullptr))
            entry = entry_for(world, agent);
        searcher.search = entry != nullptr ? entry->number : 0;
        if (entry != nullptr) entry->members.push_back(&agent);
    }

    /// A few searches spread a little on each tick, in turn, so that no tick has much of it to do.
    void spread(World& world) {
        std::size_t turns = std::clamp<std::size_t>(world.agents.size() / 50, 1, 6);
        for (std::size_t asked = 0; asked < entries.size() && turns > 0; ++asked) {
            Entry& entry = entries[next_to_spread++ % entries.size()];
            if (entry.members.empty()) continue;
            level::GroundGrid& grid = grids.try_emplace(entry.overlay, entry.overlay->graph()).first->second;
            if (entry.whereabouts.spread(world, grid, entry.members)) --turns;
            has_outgrown = has_outgrown || grid.has_grown_past(most_search_points);
        }
    }

    // Not the hunters' grids: the order in which those grow depends on where players are, which guards must not know.
    std::map<const level::NavOverlay*, level::GroundGrid> grids;
    std::array<Entry, most_shared_searches> entries;
    std::uint32_t last_number = 0;
    std::size_t next_to_spread = 0;
    bool has_outgrown = false;
};

void update_searches(World& world, bool is_tick_busy) {
    if (!world.has_spreading_searches) return;
    if (!world.searches) world.searches = std::make_shared<Searches>();
    Searches& searches = *world.searches;
    for (std::size_t index = 0; index < world.sighted.size(); ++index) {
        if (index + 16 < world.sighted.size()) {
            prefetch_each(world.agents[world.sighted[index + 16]].searcher);
            if (const auto& later = world.agents[world.sighted[index + 8]].searcher) prefetch_each(*later);
        }
        Agent& agent = world.agents[world.sighted[index]];
        if (agent.searcher) searches.enrol(world, agent);
    }
    for (Searches::Entry& entry : searches.entries) entry.whereabouts.grow_older(world.dt());
    if (!is_tick_busy || world.round_ticks % 3 == 0) searches.spread(world);
    const int period_ticks = world.settings().tick_hz / search_updates_per_s;
    Tick turn = world.round_ticks;
    for (Searches::Entry& entry : searches.entries) {
        if (entry.members.empty()) entry.number = 0;
        if (++turn % period_ticks == 0 && entry.number != 0) entry.whereabouts.update(world, entry.members);
        entry.members.clear();
    }
    // No number is used twice, so those who were searching find their search gone, and begin again.
    if (searches.has_outgrown) searches = {.last_number = searches.last_number};
}

}  // namespace stockstill::sim
