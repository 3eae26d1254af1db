// The Navigator's short cuts, against Detour's full answers.
#include "protocol/base/random.hpp"
#include "tests/unit/level/worlds.hpp"

namespace stockstill::level {

TEST_CASE("A straight path is the one that a search finds, and it crosses no wall, door or step") {
    Random random(8);
    std::string world = ground(22) + door("door", {-4, 0, 5}, {4, 2.1, 5.1}) + box({5, 0, -9}, {9, 0.3, -5});
    for (int pillar = 0; pillar < 25; ++pillar) {
        const Vec3 at{random.between(-20, 20), 0, random.between(-20, 20)};
        world += box(at, at + Vec3{random.between(0.1F, 3), 3, 0.3}, fmt::format("yaw_deg = {}", pillar * 31));
    }
    const auto level = level_of(world);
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
