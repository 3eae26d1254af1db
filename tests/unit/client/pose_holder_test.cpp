// Holding a stalker's pose at the rim of his watch radius.
#include "clients/core/pose_holder.hpp"

#include "tests/support/catch.hpp"

namespace stockstill::client {

TEST_CASE("A stalker does not jump between two poses inside his radius as the player steps back") {
    const ArchetypeInfo body{.radius_m = 0.4F, .height_m = 2.6F, .stooped_height_m = 1.9F, .watch_radius_m = 40};
    const LineTest is_clear = [](Vec3 /*from*/, Vec3 /*to*/) { return true; };
    PoseHolder holder;
    DrawnAgent drawn;
    const auto drawn_z = [&](float player_z, float played_z) {
        const Onlooker onlooker{{0, 0, player_z}, Frustum(View{.position = {0, 1.6F, player_z}}), true, &is_clear};
        holder.update({&onlooker, body, 1, 1 / 60.0F, 1 / 30.0F}, {.motion = {.position = {0, 0, played_z}}}, drawn);
        return drawn.hints.motion.position.z;
    };
    REQUIRE(drawn_z(0, 40.1F) == 40.1F);
    REQUIRE(drawn_z(0, 39.9F) == 39.9F);
    if (GENERATE(true, false)) CHECK(drawn_z(0, 39.6F) == 39.9F);
    CHECK(drawn_z(-0.2F, 39.6F) == 39.9F);
    CHECK(drawn_z(-0.5F, 39.6F) == 39.6F);
}

}  // namespace stockstill::client
