// The Navigator's paths, and its short cuts against Detour's full answers.
#include "protocol/base/random.hpp"
#include "tests/unit/level/worlds.hpp"

namespace stockstill::level {

namespace {

std::shared_ptr<const Level> cluttered_yard(Random& random) {
    std::string world = ground(22) + door("door", {-4, 0, 5}, {4, 2.1, 5.1}) + box({5, 0, -9}, {9, 0.3, -5});
    for (int pillar = 0; pillar < 25; ++pillar) {
        const Vec3 at{random.between(-20, 20), 0, random.between(-20, 20)};
        world += box(at, at + Vec3{random.between(0.1F, 3), 3, 0.3}, fmt::format("yaw_deg = {}", pillar * 31));
    }
    return level_of(world);
}

}  // namespace

TEST_CASE("A path that starts a hair from a corner of the mesh stays on it") {
    Random random(9);
    const auto level = cluttered_yard(random);
    Navigator navigator = navigator_of(*level);
    const std::vector<Vec3> corners = navigator.triangles();
    Path path;
    for (int trial = 0; trial < 6000; ++trial) {
        const Vec3 corner = corners[random.below(corners.size())];
        Place from = navigator.floor_near(corner + facing(random.between(-180, 180)) * 1e-3F).value();
        from.position = corner + facing(random.between(-180, 180)) * 4e-6F;
        const auto to = navigator.floor_near({random.between(-22, 22), 0, random.between(-22, 22)});
        if (!to) continue;
        navigator.find_path(from, *to, path);
        float furthest_off_m = 0;
        for (std::size_t index = 0; index + 1 < path.waypoints.size(); ++index) {
            const Vec3 middle = (path.waypoints[index].position + path.waypoints[index + 1].position) / 2.0F;
            const auto floor = navigator.floor_near(middle);
            furthest_off_m = std::max(furthest_off_m, floor ? glm::length(flat(floor->position - middle)) : INFINITY);
        }
        REQUIRE(furthest_off_m < 0.05F);
    }
}

TEST_CASE("A straight path is the one that a search finds, and it crosses no wall, door or step") {
    Random random(8);
    const auto level = cluttered_yard(random);
    Navigator navigator = navigator_of(*level);
    int straight_paths = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        const auto from = navigator.floor_near({random.between(-22, 22), 0, random.between(-22, 22)});
        if (!from) continue;
        const Vec3 to = from->position + facing(random.between(-180, 180)) * random.between(0, 15);
        const auto floor = navigator.floor_near(to);
        const auto hinted = navigator.floor_near(to, *from);
        REQUIRE(floor.has_value() == hinted.has_value());
        if (floor) REQUIRE(is_near(floor->position, hinted->position));

        Path straight;
        if (!navigator.find_straight_path(*from, to, straight)) continue;
        ++straight_paths;
        Path searched;
        navigator.find_path(*from, floor.value(), searched);
        REQUIRE(std::abs(straight.length_m() - searched.length_m()) < 0.01F);
        REQUIRE(is_near(straight.end().position, searched.end().position));
        const std::array<std::uint8_t, 1> shut{1};
        REQUIRE(level->occluders->is_clear(from->position + up * 0.1F, to + up * 0.1F, Barrier::solid, shut));
    }
    CHECK(straight_paths > 1000);
}

}  // namespace stockstill::level
