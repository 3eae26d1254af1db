// A navigation mesh made ready for questions: Detour's linked tiles, and what we know of each polygon besides. It never
// changes, so every match and thread on a level shares one. So do archetypes of one size, unless links or areas tell
// them apart.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "server/space/geometry.hpp"
#include "server/space/islands.hpp"
#include "server/space/nav_mesh.hpp"
#include "server/space/passage.hpp"
#include "server/space/path.hpp"

class dtNavMesh;

namespace stockstill::level {

class GroundPoints;

struct alignas(32) PolygonFacts {
    std::array<glm::vec2, 6> corners{};  // X and Z
    /// Across each edge, the polygon of the same tile that is level with this one and plain. Otherwise 0.
    std::array<PolygonRef, 6> plain_neighbours{};
    float height_m = 0;  // if it is flat
    float cost = 1;      // of each metre, by the areas that it is in
    std::uint32_t region = 0;
    DoorIndex door = no_door;
    std::uint8_t corner_count = 0;
    bool is_flat = false;
    bool has_passages = false;  // that start on it

    bool is_plain() const { return is_flat && door == no_door && cost == 1; }
    /// Such a polygon has no Detour flags either, so none of Detour's queries finds it or enters it.
    bool is_forbidden() const { return cost == forbidden_cost; }
};

/// An area, as one archetype finds it.
struct PricedBox {
    TurnedBox box;
    float cost = 1;
};

class NavGraph {
public:
    NavGraph(const NavMesh& baked, std::span<const Door> doors, std::span<const PricedBox> areas = {});
    ~NavGraph();
    /// A later step of making one, since finding the floor at a link's ends takes a graph. It adds the ways back.
    void set_passages(std::vector<Passage> forwards, std::span<const Link> links);
    /// The last step, since ground points go along the passages too.
    void set_whole_ground(std::shared_ptr<const GroundPoints> ground) { whole_ground_ = std::move(ground); }

    const BodySize& body() const { return body_; }
    std::span<const TurnedBox> door_boxes() const { return door_boxes_; }
    const std::vector<Region>& regions() const { return regions_; }
    const dtNavMesh& detour_mesh() const { return *mesh_; }
    /// Null on a large floor.
    const GroundPoints* whole_ground() const { return whole_ground_.get(); }

    std::vector<PolygonRef> polygons() const;
    std::size_t polygon_count() const { return facts_.size(); }
    std::size_t index_of(PolygonRef polygon) const;
    const PolygonFacts& facts(PolygonRef polygon) const { return facts_[index_of(polygon)]; }
    /// In the order of the polygons on which they start.
    const std::vector<Passage>& passages() const { return passages_; }
    std::span<const Passage> passages_from(PolygonRef polygon) const;
    PassageIndex index_of(const Passage& passage) const {
        return static_cast<PassageIndex>(&passage - passages_.data());
    }
    Vec3 centre_of(PolygonRef polygon) const;
    /// For the box of one of the areas that it was baked with.
    bool has_floor_in(const TurnedBox& area) const;
    /// The mesh's surface, three corners to a triangle, for drawing.
    std::vector<Vec3> triangles() const;

private:
    void assign_doors();
    void assign_costs(std::span<const PricedBox> areas);
    void link_plain_neighbours(PolygonRef polygon);
    void flood_region(PolygonRef seed);

    BodySize body_;
    std::vector<TurnedBox> door_boxes_;
    std::vector<Bytes> tiles_;  // a copy, as Detour writes its links into them and the baked ones are stored
    std::unique_ptr<dtNavMesh> mesh_;
    Vec3 far_corner_{-max_coordinate_m};
    std::vector<std::uint32_t> first_of_tile_;
    std::vector<PolygonFacts> facts_;
    std::vector<Region> regions_;
    std::vector<Passage> passages_;
    std::shared_ptr<const GroundPoints> whole_ground_;
};

}  // namespace stockstill::level
