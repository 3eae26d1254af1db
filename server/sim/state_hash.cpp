// A fingerprint of the world, for proving that two runs are the same run.
#include <bit>

#include "server/sim/world.hpp"

namespace stockstill::sim {
namespace {

class Hasher {
public:
    template <typename... Values>
    void add(const Values&... values) {
        (mix(values), ...);
    }
    std::uint64_t value() const { return Random::scramble(hash_); }

private:
    template <typename Whole>
    void mix(Whole value) {
        hash_ = std::rotl((hash_ ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15, 29);
    }
    void mix(float value) { mix(std::bit_cast<std::uint32_t>(value)); }
    void mix(Vec3 value) { add(value.x, value.y, value.z); }

    std::uint64_t hash_ = 1;
};

}  // namespace

std::uint64_t state_hash(const World& world) {
    Hasher hasher;
    hasher.add(world.round_ticks, world.is_paused);
    for (const Agent& agent : world.agents) {
        if (!agent.exists()) continue;
        const Hints hints = hints_of(agent);
        hasher.add(slot_of(agent.id), agent.position(), agent.yaw_deg, agent.state(), agent.status.health,
                   agent.status.target, agent.status.attack_phase, hints.motion.awareness, hints.posture.lean,
                   hints.posture.head_yaw_deg, agent.patrol.marker, agent.patrol.pause.remaining_s());
    }
    for (const Player& player : world.players) {
        if (player.is_present) hasher.add(player.id, player.feet, player.health);
    }
    for (const Door& door : world.doors.all) hasher.add(door.motion.state, door.motion.progress);
    return hasher.value();
}

}  // namespace stockstill::sim
