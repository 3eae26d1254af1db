// The level as one bot's game would draw it: the walls, and the doors as that bot has heard of them.
#pragma once

#include <span>
#include <vector>

#include "clients/core/client.hpp"
#include "tools/bots/terrain.hpp"

namespace stockstill::bots {

class Scenery {
public:
    explicit Scenery(Terrain& terrain);

    /// Once a frame. Only the doors near `feet` are kept up to date, as a level may have thousands.
    void begin_frame(std::span<const client::DrawnDoor> doors, Vec3 feet);

    /// Whether nothing opaque lies between two points.
    bool is_clear(Vec3 from, Vec3 to) const { return is_clear(from, to, hiding_); }
    /// The same, but cheaper for many lines from one eye that mostly end behind the same walls.
    bool is_in_sight(Vec3 eye, Vec3 point);
    /// As `is_clear`, in the frame before.
    bool was_clear(Vec3 from, Vec3 to) const { return is_clear(from, to, hiding_before_); }
    /// Glass stops a shot too.
    bool can_shoot(Vec3 from, Vec3 to) const;

private:
    bool is_clear(Vec3 from, Vec3 to, level::ShutDoors shut) const;
    void find_near_doors(Vec3 feet);

    Terrain& terrain_;
    float near_m_ = 0;
    Vec3 searched_from_{INFINITY};
    std::vector<DoorIndex> near_doors_;
    std::vector<DoorState> states_;
    std::vector<std::uint8_t> hiding_;
    std::vector<std::uint8_t> hiding_before_;

    std::vector<level::Cover> covers_;    // the few that last blocked a line, newest first
    std::vector<level::Shadow> shadows_;  // theirs
    Vec3 shadows_from_{INFINITY};
};

}  // namespace stockstill::bots
