// How a game's camera, axes and darkness reach the server.
#include "tests/c_api/rig.hpp"
#include "tests/support/catch.hpp"

using namespace stockstill;
using namespace stockstill::test;

namespace {

const std::string tame_stalker_ahead =
    "[archetype.stalker]\nhunt_radius_m = 2\n"
    "[[spawner]]\nname = 'tall'\narchetype = 'stalker'\nposition = [0, 0, 10]\n";

bool freezes_him(Rig& rig, const Game& game, const stockstill_pose& pose) {
    game.stand(pose);
    rig.run(1);
    return rig.truth("tall").state() == AgentState::frozen;
}

/// The same scene as each engine would write it: a player at (3, 0, 2) looks along +Z, and he stands at (4, 0, 10).
struct Engine {
    stockstill_axes axes;
    stockstill_vec3 feet, eye, forward, up, stalker;
    float units;
    float yaw_deg;    // of one who faces the player and is then turned 30 degrees to his left
    float left_sign;  // of a turn to the left
};

}  // namespace

TEST_CASE("the field of view is measured along the axis that is named") {
    Rig rig(yard + tame_stalker_ahead);
    // He is 40 degrees to the side. At 16:9, 60 degrees from top to bottom is 91 from side to side.
    stockstill_pose pose = pose_at({0, 0, 0}, 40);
    Game& ann = rig.join({.pose = pose});
    CHECK(freezes_him(rig, ann, pose));
    pose.fov_axis = STOCKSTILL_FOV_AXIS_HORIZONTAL;
    CHECK_FALSE(freezes_him(rig, ann, pose));
    pose.fov_deg = 90;
    CHECK(freezes_him(rig, ann, pose));
    // Rolled on its side, the screen is narrow again.
    pose.camera_up = {std::cos(radians(40)), 0, -std::sin(radians(40))};
    CHECK_FALSE(freezes_him(rig, ann, pose));
}

TEST_CASE("one setting converts everything to an engine's axes and units") {
    const Engine engine = GENERATE(
        Engine{STOCKSTILL_AXES_GLTF, {3, 0, 2}, {3, 1.6F, 2}, {0, 0, 1}, {0, 1, 0}, {4, 0, 10}, 1, -150, 1},
        Engine{STOCKSTILL_AXES_UNITY, {-3, 0, 2}, {-3, 1.6F, 2}, {0, 0, 1}, {0, 1, 0}, {-4, 0, 10}, 1, 150, -1},
        Engine{STOCKSTILL_AXES_UNREAL,
               {300, 200, 0},
               {300, 200, 160},
               {0, 1, 0},
               {0, 0, 1},
               {400, 1000, 0},
               100,
               -120,
               -1},
        Engine{STOCKSTILL_AXES_BLENDER, {3, -2, 0}, {3, -2, 1.6F}, {0, -1, 0}, {0, 0, 1}, {4, -10, 0}, 1, -150, 1});
    CAPTURE(engine.axes);
    Rig rig(yard + tame_stalkers + "[[door]]\nname = 'hatch'\nmin = [-9, 0, -9]\nmax = [-8, 2, -8.8]\nyaw_deg = 20\n");
    Game& host = rig.join({.role = STOCKSTILL_ROLE_HOST, .axes = engine.axes});
    rig.answer(host, {.kind = STOCKSTILL_COMMAND_KIND_SPAWN_AGENT,
                      .position = engine.stalker,
                      .yaw_deg = engine.yaw_deg,
                      .name = "tall",
                      .archetype = "stalker"});
    CHECK(glm::distance(rig.truth("tall").position(), Vec3{4, 0, 10}) < 0.1F);
    CHECK(rig.truth("tall").yaw_deg == Approx(-150));

    stockstill_pose pose = pose_at({}, 0);
    pose.feet = engine.feet;
    pose.camera_position = engine.eye;
    pose.camera_forward = engine.forward;
    pose.camera_up = engine.up;
    Game& ann = rig.join({.pose = pose, .axes = engine.axes});
    std::vector<Vec3> ray_starts;
    const auto record = [](void* starts, const stockstill_vec3* from, const stockstill_vec3* /*to*/) {
        static_cast<std::vector<Vec3>*>(starts)->push_back(vec(*from));
        return 1U;
    };
    REQUIRE(stockstill_set_line_test(ann.client(), record, &ray_starts) == STOCKSTILL_OK);
    rig.run(1);

    const stockstill_agent tall = ann.agent("tall");
    const float margin = 0.1F * engine.units;
    CHECK(rig.truth("tall").state() == AgentState::frozen);
    CHECK(glm::distance(vec(tall.position), vec(engine.stalker)) < margin);
    CHECK(glm::distance(vec(tall.look_point), vec(engine.eye)) < margin);
    CHECK(tall.yaw_deg == Approx(engine.yaw_deg).margin(0.5));
    CHECK(glm::dot(vec(tall.forward), vec(engine.forward)) == Approx(-0.866).margin(0.01));
    CHECK(tall.head_yaw_deg == Approx(-22.9 * engine.left_sign).margin(1));
    REQUIRE_FALSE(ray_starts.empty());
    CHECK(glm::distance(ray_starts.front(), vec(engine.eye)) < margin);

    stockstill_archetype archetype{.size = sizeof archetype};
    REQUIRE(stockstill_get_archetype(ann.client(), tall.archetype, &archetype) == STOCKSTILL_OK);
    CHECK(archetype.height == Approx(2.6 * engine.units));
    const stockstill_door hatch = ann.door("hatch");
    CHECK(glm::dot(vec(hatch.dimensions), vec(engine.up)) == Approx(2 * engine.units));
    CHECK(hatch.yaw_deg == Approx(20 * engine.left_sign));

    pose.view_range = 6 * engine.units;
    CHECK_FALSE(freezes_him(rig, ann, pose));
}

TEST_CASE("darkness and closed eyes free the stalker") {
    Rig rig(yard + tame_stalker_ahead);
    stockstill_pose pose = pose_at({0, 0, 0}, 0);
    Game& ann = rig.join({.pose = pose});
    pose.view_range = 8;
    CHECK_FALSE(freezes_him(rig, ann, pose));
    pose.view_range = 12;
    CHECK(freezes_him(rig, ann, pose));
    pose.has_eyes_closed = 1;
    CHECK_FALSE(freezes_him(rig, ann, pose));
}

TEST_CASE("visibility and crouching shorten a guard's sight") {
    Rig rig(yard + spawner("butler", "guard", {0, 0, -6}));
    stockstill_pose pose = pose_at({0, 0, 6}, 180);
    pose.visibility = 0.5F;
    Game& ann = rig.join({.pose = pose});
    const auto is_noticed = [&] { return ann.agent("butler").awareness > 0; };
    CHECK_FALSE(rig.until(is_noticed, 3));
    pose.visibility = 1;
    pose.is_crouching = 1;
    ann.stand(pose);
    CHECK_FALSE(rig.until(is_noticed, 3));
    pose.is_crouching = 0;
    ann.stand(pose);
    CHECK(rig.until(is_noticed, 1));
}

TEST_CASE("a host's security camera watches the stalker, and is never hunted") {
    Rig rig(yard + spawner("tall", "stalker", {0, 0, 10}));
    Game& host = rig.host();
    const auto aim = [&](float yaw_deg) {
        host.hosted[900] = pose_at({0, 0, 0}, yaw_deg);
        host.hosted[900].is_bodiless = 1;
        rig.run(2);
        return host.agent("tall").state;
    };
    CHECK(aim(0) == STOCKSTILL_STATE_FROZEN);
    CHECK(aim(180) == STOCKSTILL_STATE_IDLE);
    CHECK(host.agent("tall").position.z == Approx(10).margin(0.05));
}
