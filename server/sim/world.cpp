#include "server/sim/world.hpp"

#include <stdexcept>
#include <utility>

namespace stockstill::sim {
namespace {

std::vector<std::shared_ptr<level::Navigator>> make_navigators(const level::Level& level) {
    std::vector<std::shared_ptr<level::Navigator>> navigators;
    for (const auto& mesh : level.nav_meshes) {
        const std::size_t first = std::ranges::find(level.nav_meshes, mesh) - level.nav_meshes.begin();
        navigators.push_back(first < navigators.size() ? navigators[first]
                                                       : std::make_shared<level::Navigator>(*mesh, level.doors));
    }
    return navigators;
}

void populate(World& world) {
    reset_doors(world);
    world.agents.reserve(world.level->spawners.size());
    for (const level::Spawner& spawner : world.level->spawners) {
        const auto place = world.navigators[spawner.archetype]->floor_near(spawner.position);
        if (!place) {
            throw std::logic_error("spawner " + spawner.name + " passed its checks but is off the floor (seed " +
                                   std::to_string(world.seed) + ", tick " + std::to_string(world.tick) + ")");
        }
        spawn(world, {spawner.name, spawner.archetype, *place, spawner.yaw_deg}, spawner.route);
    }
}

AgentId claim_slot(World& world) {
    if (world.vacated.empty()) {
        world.agents.emplace_back();
        return make_agent_id(static_cast<std::uint16_t>(world.agents.size() - 1), 1);
    }
    const AgentId last = world.vacated.front();
    world.vacated.pop_front();
    return make_agent_id(slot_of(last), static_cast<std::uint16_t>(generation_of(last) % UINT16_MAX + 1));
}

}  // namespace

World::World(std::shared_ptr<const level::Level> loaded, std::uint64_t round_seed, Tick start_tick)
    : level(std::move(loaded)),
      seed(round_seed),
      dt_s(1.0 / level->settings.tick_hz),
      tick(start_tick),
      navigators(make_navigators(*level)) {
    populate(*this);
}

const Agent* World::find(AgentId id) const {
    const bool is_there = id != AgentId::none && slot_of(id) < agents.size() && agents[slot_of(id)].id == id;
    return is_there ? &agents[slot_of(id)] : nullptr;
}

Agent* World::find(AgentId id) {
    return std::as_const(*this).find(id) != nullptr ? &agents[slot_of(id)] : nullptr;
}

const Player* World::find(PlayerId id) const {
    if (id == no_player) return nullptr;
    std::uint16_t& slot = likely_player_slots[id % likely_player_slots.size()];
    if (slot >= players.size() || players[slot].id != id) {
        const auto found = player_slots.find(id);
        if (found == player_slots.end()) return nullptr;
        slot = static_cast<std::uint16_t>(found->second);
    }
    return &players[slot];
}

Player* World::find(PlayerId id) {
    const Player* player = std::as_const(*this).find(id);
    return player != nullptr ? &players[player - players.data()] : nullptr;
}

const Player* World::find_target(PlayerId id) const {
    const Player* player = find(id);
    return player != nullptr && player->is_target() ? player : nullptr;
}

bool World::can_see(Vec3 from, Vec3 to) {
    ++counters.rays;
    return level->occluders->is_clear(from, to, level::Barrier::opaque, doors.hiding);
}

bool World::can_pass(Vec3 from, Vec3 to) {
    ++counters.rays;
    return level->occluders->is_clear(from, to, level::Barrier::solid, doors.blocking);
}

void World::allow_for(const level::Archetype& archetype) {
    widest_radius_m = std::max(widest_radius_m, archetype.radius_m);
    fastest_mps = std::max({fastest_mps, archetype.run_speed_mps, archetype.walk_speed_mps});
}

void World::emit(Event event) {
    event.tick = tick;
    events.push_back(std::move(event));
}

AgentId spawn(World& world, Origin origin, std::optional<std::uint32_t> route) {
    const AgentId id = claim_slot(world);
    Agent& agent = world.agents[slot_of(id)];
    agent.id = id;
    agent.archetype = &world.level->archetypes[origin.archetype];
    agent.navigator = world.navigators[origin.archetype].get();
    agent.random = Random(world.seed, origin.name);
    world.allow_for(*agent.archetype);
    agent.patrol.route = route;
    agent.origin = std::move(origin);
    world.agent_names.emplace(agent.origin.name, id);
    bring_to_life(world, agent, Reason::spawned);
    return id;
}

void remove(World& world, Agent& agent) {
    world.vacated.push_back(agent.id);
    world.agent_names.erase(agent.origin.name);
    agent = {};
}

void start_next_round(World& world, std::uint64_t seed) {
    for (Agent& agent : world.agents) {
        if (agent.exists()) remove(world, agent);
    }
    // In slot order, so that one seed gives one round whatever came before it.
    std::ranges::sort(world.vacated, {}, slot_of);
    for (Player& player : world.players) {
        player = {.id = player.id, .last_report_tick = world.tick, .health = world.settings().players.health};
    }
    world.noises.clear();
    world.plan_queue.clear();
    world.seed = seed;
    world.round_ticks = 0;
    ++world.round;
    world.emit({.type = EventType::round, .number = world.round});
    populate(world);
}

}  // namespace stockstill::sim
