#include "tests/unit/bots/yard.hpp"
#include "tools/bots/terrain.hpp"
#include "tools/bots/walker.hpp"

namespace stockstill::bots {

TEST_CASE("bots appear all over the floor that agents reach, and on no roof") {
    Terrain terrain(test::yard());
    Random random;
    int north_of_the_wall = 0;
    for (int draw = 0; draw < 1000; ++draw) {
        const Vec3 spot = terrain.any_spot(random).position;
        REQUIRE(spot.y < 1);
        north_of_the_wall += spot.z < 0 ? 1 : 0;
    }
    CHECK(north_of_the_wall == Approx(1000.0 * 50 / 65).margin(60));
}

TEST_CASE("bots do not appear behind a locked door") {
    Terrain terrain(test::yard("locked"));
    Random random;
    for (int draw = 0; draw < 200; ++draw) REQUIRE(terrain.any_spot(random).position.z > 0);
}

TEST_CASE("a door that has been locked since cuts off the places behind it") {
    Terrain terrain(test::yard());
    Random random;
    const level::Place south = *terrain.navigator().floor_near({0, 0, 5});
    const Vec3 north{0, 0, -20};
    const std::optional<level::Place> spot = terrain.spot_near(south, north, 10, random);
    REQUIRE(spot);
    CHECK(glm::distance(spot->position, north) <= 10);
    terrain.note_door(0, DoorState::locked);
    CHECK_FALSE(terrain.spot_near(south, north, 10, random));
}

TEST_CASE("a walker goes round by the door, and waits there until it is open") {
    Terrain terrain(test::yard());
    Walker walker;
    walker.appear_at(*terrain.navigator().floor_near({5, 0, 3}));
    walker.walk_to(terrain.navigator(), *terrain.navigator().floor_near({5, 0, -3}));

    CHECK(walker.advance(100, test::gate(DoorState::closed)) == 0);
    CHECK(walker.feet().z > 0);
    CHECK(glm::length(walker.feet()) < 1.5F);

    for (int step = 0; step < 200 && walker.is_walking(); ++step) {
        const Vec3 from = walker.feet();
        REQUIRE(walker.advance(0.1F, test::gate(DoorState::open)) == no_door);
        REQUIRE(glm::distance(from, walker.feet()) < 0.101F);
    }
    CHECK(glm::length(flat(walker.feet()) - Vec3{5, 0, -3}) < 0.01F);
}

}  // namespace stockstill::bots
