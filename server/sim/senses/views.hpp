// The players' views at one moment, kept for asking where an agent could stand without being seen.
#pragma once

#include <array>
#include <vector>

#include "server/sim/senses/watch.hpp"

namespace stockstill::sim {

class Views {
public:
    struct Viewer {
        PlayerId player = no_player;
        Vec3 feet{0};
        Frustum frustum;
        bool eyes_closed = false;
        float steady_s = 0;
        /// Of the walls that have lately hidden something, the latest first. A few of them hide most of the ground.
        std::array<level::Shadow, 6> shadows{};
        std::size_t shadow_count = 0;
    };
    struct Sighting {
        const Viewer* watcher = nullptr;
        bool is_plain = false;  // the middle of his chest shows, so no margin would hide him

        explicit operator bool() const { return watcher != nullptr; }
    };

    /// Of the players nearest to him, up to a limit. The dead cannot freeze him, but their screens still show him.
    void take(const World& world, const Agent& agent, bool minds_the_dead = false);

    /// Of those who would see him there, fattened by the margin, the one who has looked that way for longest.
    /// `through` is a door that he would have had to open.
    Sighting look_at(const Context& context, const Agent& agent, Vec3 feet, float margin_m,
                     DoorIndex through = no_door);
    /// Whichever way they turned.
    bool is_hidden_at(const Context& context, const Agent& agent, Vec3 feet);
    /// Whether a view that had stood for some time has since turned away.
    bool is_outdated(const World& world) const;

    std::span<const Viewer> viewers() const { return viewers_; }
    /// So far, in WaySearch's units, and not counting rays.
    std::uint64_t work() const { return work_; }

private:
    Sighting look(const Context& context, Viewer& viewer, const Frustum& frustum, const Figure& figure, float margin_m,
                  std::span<const std::uint8_t> hiding_doors);

    std::vector<Viewer> viewers_;
    std::vector<std::uint8_t> hiding_doors_;
    std::uint64_t work_ = 0;
};

}  // namespace stockstill::sim
