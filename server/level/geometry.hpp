// A level's solid matter: triangles that never move, and doors.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "protocol/base/math.hpp"
#include "protocol/base/vocabulary.hpp"

namespace stockstill::level {

/// What a triangle stops. Glass stops only movement (and blows); a curtain stops only sight.
enum class Blocks : std::uint8_t { both, movement, sight };

/// A box, node or material: what the inspector names when something is in the way.
struct Part {
    std::string name;
    Blocks blocks = Blocks::both;
};

struct Triangle {
    std::array<std::uint32_t, 3> corners{};
    std::uint32_t part = 0;
};

struct Geometry {
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
    std::vector<Part> parts;
    Bounds bounds;
};

/// A box turned about the vertical through its centre.
struct TurnedBox {
    Vec3 centre{0};
    Vec3 half_size{0};
    float yaw_deg = 0;

    /// A point as seen from the centre, along the box's own axes.
    Vec3 to_local(Vec3 point) const {
        const Vec3 ahead = facing(yaw_deg);
        const Vec3 offset = point - centre;
        return {glm::dot(offset, left_of(ahead)), offset.y, glm::dot(offset, ahead)};
    }
    Vec3 to_world(Vec3 local) const {
        const Vec3 ahead = facing(yaw_deg);
        return centre + left_of(ahead) * local.x + up * local.y + ahead * local.z;
    }
};

struct Door {
    std::string name;
    TurnedBox box;
    DoorState state = DoorState::closed;  // at the start of a round
};

}  // namespace stockstill::level
