#include "tools/bots/slide_check.hpp"

#include <array>

#include "tests/unit/bots/yard.hpp"

namespace stockstill::bots {
namespace {

/// Draws frames of one stalker for a player who faces north, towards the yard's wall, unless told otherwise.
struct Screen {
    void draw(Vec3 stalker_feet, float yaw_deg = 180) {
        const PlayerPose pose{.feet = feet,
                              .view = {.position = feet + up * 1.6F, .orientation = orientation_from(yaw_deg, 0)}};
        stalker.hints.motion.position = stalker_feet;
        scenery.begin_frame(doors, feet);
        const std::array<const client::DrawnAgent*, 1> stalkers{&stalker};
        const std::array archetypes{ArchetypeInfo{.stooped_height_m = 1.9F, .watch_radius_m = 40}};
        check.judge(pose, stalkers, archetypes, scenery, slides_m);
    }

    Terrain terrain{test::yard()};
    Scenery scenery{terrain};
    std::vector<client::DrawnDoor> doors = test::gate(DoorState::closed);
    Vec3 feet{0, 0, 10};
    client::DrawnAgent stalker{.id = make_agent_id(0, 1)};
    SlideCheck check;
    Distribution slides_m;
};

}  // namespace

TEST_CASE_METHOD(Screen, "a stalker who moves in plain view has slid, and one who stands has not") {
    draw({0, 0, 3});
    draw({0, 0, 3});
    CHECK(slides_m.count() == 0);
    draw({0, 0, 3.2F});
    CHECK(slides_m.count() == 1);
    CHECK(slides_m.max() == Approx(0.2).margin(1e-4));
}

TEST_CASE_METHOD(Screen, "vanishing from a spot on the screen is a slide, and so is appearing at one") {
    draw({0, 0, 3});
    draw({0, 0, 14});
    draw({0, 0, 3});
    CHECK(slides_m.count() == 2);
}

TEST_CASE_METHOD(Screen, "moving while the player looks away is not a slide, however short the glance") {
    draw({0, 0, 3});
    draw({0, 0, 4}, 90);
    draw({0, 0, 5});
    CHECK(slides_m.count() == 0);
}

TEST_CASE_METHOD(Screen, "a wall hides his movement, and glass does not") {
    feet = {5, 0, 10};
    draw({4, 0, -2});
    draw({4, 0, -3});
    CHECK(slides_m.count() == 0);
    draw({11, 0, -2});
    CHECK(slides_m.count() == 1);
}

TEST_CASE_METHOD(Screen, "a door shows him from the frame in which it starts to open") {
    draw({0, 0, -5});
    draw({0, 0, -4});
    doors = test::gate(DoorState::closed, 0.1F);
    draw({0, 0, -3});
    CHECK(slides_m.count() == 0);
    draw({0, 0, -2});
    CHECK(slides_m.count() == 1);
}

TEST_CASE_METHOD(Screen, "no promise is made beyond his watch radius, of a teleport, or to the dead") {
    feet = {0, 0, -2};
    draw({0, 0, -44});
    draw({0, 0, -43});
    ++stalker.hints.status.placements;
    draw({0, 0, -10});
    check.skip_frame();
    draw({0, 0, -9});
    CHECK(slides_m.count() == 0);
    draw({0, 0, -8});
    CHECK(slides_m.count() == 1);
}

}  // namespace stockstill::bots
