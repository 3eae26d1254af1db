// Turns a level's triangles into an architect's plan: which floors it has, and a cut through each at eye height.
#pragma once

#include <array>
#include <vector>

#include <glm/vec2.hpp>

#include "server/view/scene.hpp"
#include "tools/check/storeys.hpp"

namespace stockstill::inspector {

using Floor = check::Storey;

/// The heights at which most of the reachable surface lies.
std::vector<Floor> find_floors(const view::Surface& surface);

/// The part of the level that is worth showing: a sky box or a far backdrop is not.
Bounds extent_of(const view::Scene& scene);

/// Where the cut meets a solid, as X and Z.
struct Outline {
    std::vector<glm::vec2> points;
    bool is_solid_inside = false;  // a wall or a pillar, and not an open line or the shell round a room
    level::Blocks blocks = level::Blocks::both;
};

using Corners = std::array<Vec3, 3>;

struct FloorPlan {
    std::vector<Outline> walls;
    std::vector<Corners> ground;  // what faces up below the cut: floors, steps and furniture
    std::vector<Corners> reachable;
    std::vector<Corners> cut_off;
    std::vector<Corners> elsewhere;  // what is reachable on the other floors
};

FloorPlan plan_of(const level::Geometry& geometry, const view::Surface& surface, const Floor& floor);

}  // namespace stockstill::inspector
