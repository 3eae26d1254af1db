#include "server/space/nav_graph.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <DetourNavMesh.h>
#include <glm/gtc/type_ptr.hpp>

namespace stockstill::level {
namespace {

constexpr std::uint32_t unlabelled = UINT32_MAX;
constexpr unsigned char within_the_tile = 0xFF;

bool polygon_is_flat(const dtMeshTile& tile, std::ptrdiff_t index) {
    constexpr float tolerance_m = 0.002F;
    const dtPoly& polygon = tile.polys[index];
    const auto height = [](const float* vertices, std::size_t vertex) { return vertices[3 * vertex + 1]; };
    const float level = height(tile.verts, polygon.verts[0]);
    for (int corner = 1; corner < polygon.vertCount; ++corner) {
        if (std::abs(height(tile.verts, polygon.verts[corner]) - level) > tolerance_m) return false;
    }
    const dtPolyDetail& detail = tile.detailMeshes[index];
    for (unsigned vertex = 0; vertex < detail.vertCount; ++vertex) {
        if (std::abs(height(tile.detailVerts, detail.vertBase + vertex) - level) > tolerance_m) return false;
    }
    return true;
}

PolygonFacts outline_of(const dtMeshTile& tile, std::ptrdiff_t index) {
    const dtPoly& polygon = tile.polys[index];
    PolygonFacts facts{.region = unlabelled, .is_flat = polygon_is_flat(tile, index)};
    static_assert(facts.corners.size() == DT_VERTS_PER_POLYGON);
    for (const std::size_t vertex : std::span(polygon.verts, polygon.vertCount)) {
        const Vec3 corner = glm::make_vec3(&tile.verts[3 * vertex]);
        facts.corners[facts.corner_count++] = {corner.x, corner.z};
        facts.height_m = corner.y;
    }
    return facts;
}

/// Calls `visit` with each polygon, and its NavArea, in the tiles that a square overlaps.
template <typename Visit>
void for_each_polygon_of_tiles(const dtNavMesh& mesh, Vec3 far_corner, Vec3 centre, float half_side_m, Visit visit) {
    int low_x = 0;
    int low_y = 0;
    int high_x = 0;
    int high_y = 0;
    // An area may reach far beyond the level, which has its corner at the mesh's origin.
    const Vec3 origin = glm::make_vec3(mesh.getParams()->orig);
    const Vec3 low = glm::max(centre - half_side_m, origin);
    const Vec3 high = glm::min(centre + half_side_m, far_corner);
    mesh.calcTileLoc(glm::value_ptr(low), &low_x, &low_y);
    mesh.calcTileLoc(glm::value_ptr(high), &high_x, &high_y);
    for (int y = low_y; y <= high_y; ++y) {
        for (int x = low_x; x <= high_x; ++x) {
            const dtMeshTile* tile = mesh.getTileAt(x, y, 0);
            for (int index = 0; tile != nullptr && index < tile->header->polyCount; ++index) {
                visit(mesh.getPolyRefBase(tile) | index, tile->polys[index].getArea());
            }
        }
    }
}

}  // namespace

Vec3 NavGraph::centre_of(PolygonRef polygon) const {
    const dtMeshTile* tile = nullptr;
    const dtPoly* shape = nullptr;
    mesh_->getTileAndPolyByRefUnsafe(polygon, &tile, &shape);
    Vec3 sum{0};
    for (const std::size_t vertex : std::span(shape->verts, shape->vertCount)) {
        sum += glm::make_vec3(&tile->verts[3 * vertex]);
    }
    return sum / static_cast<float>(shape->vertCount);
}

NavGraph::NavGraph(const NavMesh& baked, std::span<const Door> doors, std::span<const PricedBox> areas)
    : body_(baked.body), tiles_(baked.tiles), mesh_(std::make_unique<dtNavMesh>()) {
    for (const Door& door : doors) door_boxes_.push_back(door.box);
    const dtNavMeshParams params{.orig = {baked.origin.x, baked.origin.y, baked.origin.z},
                                 .tileWidth = baked.tile_size_m,
                                 .tileHeight = baked.tile_size_m,
                                 .maxTiles = std::max(baked.max_tiles, 1),
                                 .maxPolys = std::max(baked.max_polygons_per_tile, 1)};
    mesh_->init(&params);
    for (Bytes& tile : tiles_) mesh_->addTile(tile.data(), static_cast<int>(tile.size()), 0, 0, nullptr);

    const dtNavMesh& mesh = *mesh_;
    for (int tile_index = 0; tile_index < mesh.getMaxTiles(); ++tile_index) {
        first_of_tile_.push_back(facts_.size());
        const dtMeshTile* tile = mesh.getTile(tile_index);
        if (tile->header != nullptr) far_corner_ = glm::max(far_corner_, glm::make_vec3(tile->header->bmax));
        for (int index = 0; tile->header != nullptr && index < tile->header->polyCount; ++index)
            facts_.push_back(outline_of(*tile, index));
    }
    assign_doors();
    assign_costs(areas);
    for (const PolygonRef polygon : polygons()) {
        link_plain_neighbours(polygon);
        if (facts(polygon).region == unlabelled) flood_region(polygon);
    }
    for (Region& region : regions_) {
        std::ranges::sort(region.neighbours);
        region.neighbours.erase(std::unique(region.neighbours.begin(), region.neighbours.end()),
                                region.neighbours.end());
    }
}

NavGraph::~NavGraph() = default;

std::vector<PolygonRef> NavGraph::polygons() const {
    std::vector<PolygonRef> all;
    const dtNavMesh& mesh = *mesh_;
    for (int tile_index = 0; tile_index < mesh.getMaxTiles(); ++tile_index) {
        const dtMeshTile* tile = mesh.getTile(tile_index);
        for (int index = 0; tile->header != nullptr && index < tile->header->polyCount; ++index)
            all.push_back(mesh.getPolyRefBase(tile) | index);
    }
    return all;
}

std::size_t NavGraph::index_of(PolygonRef polygon) const {
    return first_of_tile_[mesh_->decodePolyIdTile(polygon)] + mesh_->decodePolyIdPoly(polygon);
}

/// Gives each door-area polygon to the nearest door.
void NavGraph::assign_doors() {
    const float reach_m = 2 * body_.radius_m + 0.5F;
    std::vector<float> nearest_m(facts_.size(), reach_m);
    for (std::size_t door = 0; door < door_boxes_.size(); ++door) {
        const TurnedBox& box = door_boxes_[door];
        const float half_side_m = glm::length(box.half_size) + reach_m;
        for_each_polygon_of_tiles(*mesh_, far_corner_, box.centre, half_side_m,
                                  [&](PolygonRef polygon, std::uint8_t area) {
                                      if (area == floor_area) return;
                                      // From knee height, so that a door on the floor below, whose top is as near, does
                                      // not claim it.
                                      Vec3 local = box.to_local(centre_of(polygon) + up * 0.3F);
                                      if (is_hatch(box) && local.y < 0)
                                          local.y = std::min(local.y + body_.clearance_m - 0.3F, 0.0F);  // his head
                                      const float gap_m = glm::length(glm::max(glm::abs(local) - box.half_size, 0.0F));
                                      if (gap_m >= nearest_m[index_of(polygon)]) return;
                                      nearest_m[index_of(polygon)] = gap_m;
                                      facts_[index_of(polygon)].door = static_cast<DoorIndex>(door);
                                  });
    }
}

/// No polygon was baked across an area's edge, so its centre speaks for it. The dearest area counts.
void NavGraph::assign_costs(std::span<const PricedBox> areas) {
    for (const PricedBox& area : areas) {
        const float half_side_m = glm::length(flat(area.box.half_size));
        for_each_polygon_of_tiles(*mesh_, far_corner_, area.box.centre, half_side_m,
                                  [&](PolygonRef polygon, std::uint8_t /*area*/) {
                                      PolygonFacts& known = facts_[index_of(polygon)];
                                      if (area.cost <= known.cost || !has_feet_in(area.box, centre_of(polygon))) return;
                                      known.cost = area.cost;
                                      if (known.is_forbidden()) mesh_->setPolyFlags(polygon, 0);
                                  });
    }
}

bool NavGraph::has_floor_in(const TurnedBox& area) const {
    bool is_found = false;
    for_each_polygon_of_tiles(*mesh_, far_corner_, area.centre, glm::length(flat(area.half_size)),
                              [&](PolygonRef polygon, std::uint8_t /*area*/) {
                                  is_found = is_found || has_feet_in(area, centre_of(polygon));
                              });
    return is_found;
}

void NavGraph::set_passages(std::vector<Passage> forwards, std::span<const Link> links) {
    for (Passage& passage : forwards) {
        if (!links[passage.link].is_one_way) passages_.push_back(reversed(passage));
        passages_.push_back(std::move(passage));
    }
    std::ranges::stable_sort(passages_, {}, [](const Passage& passage) { return passage.entry.polygon; });
    std::vector<PassageIndex> first_of_link(links.size(), no_passage);
    for (Passage& passage : passages_) {
        facts_[index_of(passage.entry.polygon)].has_passages = true;
        passage.back = std::exchange(first_of_link[passage.link], index_of(passage));
        if (passage.back != no_passage) passages_[passage.back].back = index_of(passage);
    }
}

std::span<const Passage> NavGraph::passages_from(PolygonRef polygon) const {
    if (!facts(polygon).has_passages) return {};
    return std::ranges::equal_range(passages_, polygon, {}, [](const Passage& each) { return each.entry.polygon; });
}

void NavGraph::link_plain_neighbours(PolygonRef polygon) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* shape = nullptr;
    mesh_->getTileAndPolyByRefUnsafe(polygon, &tile, &shape);
    for (unsigned index = shape->firstLink; index != DT_NULL_LINK; index = tile->links[index].next) {
        const dtLink& link = tile->links[index];
        // Two flat polygons that share corners are level with each other.
        if (link.side == within_the_tile && facts(link.ref).is_plain())
            facts_[index_of(polygon)].plain_neighbours[link.edge] = link.ref;
    }
}

void NavGraph::flood_region(PolygonRef seed) {
    const auto region = static_cast<std::uint32_t>(regions_.size());
    const DoorIndex door = facts(seed).door;
    regions_.push_back({.door = door});
    facts_[index_of(seed)].region = region;
    if (facts(seed).is_forbidden()) return;  // a region by itself, which leads nowhere
    for (std::vector<PolygonRef> open{seed}; !open.empty();) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* shape = nullptr;
        mesh_->getTileAndPolyByRefUnsafe(open.back(), &tile, &shape);
        open.pop_back();
        for (unsigned link = shape->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
            PolygonFacts& next = facts_[index_of(tile->links[link].ref)];
            if (next.is_forbidden()) continue;
            if (next.region == unlabelled && next.door == door && tile->links[link].side == within_the_tile) {
                next.region = region;
                open.push_back(tile->links[link].ref);
            } else if (next.region != unlabelled && next.region != region) {
                regions_[region].neighbours.push_back(next.region);
                regions_[next.region].neighbours.push_back(region);
            }
        }
    }
}

std::vector<Vec3> NavGraph::triangles() const {
    std::vector<Vec3> corners;
    for (const PolygonRef polygon : polygons()) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* shape = nullptr;
        mesh_->getTileAndPolyByRefUnsafe(polygon, &tile, &shape);
        for (int last = 2; last < shape->vertCount; ++last) {
            for (const std::size_t vertex : {shape->verts[0], shape->verts[last - 1], shape->verts[last]})
                corners.push_back(glm::make_vec3(&tile->verts[3 * vertex]));
        }
    }
    return corners;
}

}  // namespace stockstill::level
