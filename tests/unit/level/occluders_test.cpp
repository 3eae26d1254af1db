// Lines of sight, shadows and sphere sweeps.
#include "protocol/base/random.hpp"
#include "tests/unit/level/worlds.hpp"

namespace stockstill::level {

TEST_CASE("A door is in the way only while it is shut") {
    const auto level = level_of(ground() + door("near", {-1, 0, 1}, {1, 2, 1.1}) +
                                door("far", {-1, 0, 3}, {1, 2, 3.1}, "yaw_deg = 20"));
    const auto in_the_way = [&](const std::vector<std::uint8_t>& shut, Barrier barrier) {
        const auto obstacle = level->occluders->first_obstacle({0, 1, 0}, {0, 1, 4}, barrier, shut);
        CHECK(level->occluders->is_clear({0, 1, 0}, {0, 1, 4}, barrier, shut) == !obstacle);
        return obstacle ? obstacle->name : "nothing";
    };
    for (const Barrier barrier : {Barrier::opaque, Barrier::solid}) {
        CHECK(in_the_way({}, barrier) == "nothing");
        CHECK(in_the_way({0, 0}, barrier) == "nothing");
        CHECK(in_the_way({0, 1}, barrier) == "far");
        CHECK(in_the_way({1, 1}, barrier) == "near");
    }
}

TEST_CASE("No line slips between triangles, and a line that ends on a surface is clear") {
    const auto level = level_of(ground() + box({-2, 0, 0}, {0, 4, 0}) + box({0, 0, 0}, {2, 4, 0}));
    Random random(5);
    for (int trial = 0; trial < 2000; ++trial) {
        const float share = random.between(0.01F, 0.99F);
        const Vec3 on_a_seam = trial % 2 == 0 ? Vec3(0, 4 * share, 0) : Vec3(2 * share, 4 * share, 0);
        const Vec3 way{random.between(-1, 1), random.between(-0.01F, 0.01F), 1};
        REQUIRE_FALSE(level->occluders->is_clear(on_a_seam - way, on_a_seam + way, Barrier::opaque, {}));
    }
    CHECK(level->occluders->is_clear({1, 1.6, 4}, {0, 0, 2}, Barrier::opaque, {}));
    CHECK(level->occluders->is_clear({0, 0, 2}, {1, 1.6, 4}, Barrier::opaque, {}));
    CHECK(level->occluders->is_clear({1, 1, 1}, {1, 1, 1}, Barrier::opaque, {}));
}

TEST_CASE("Whatever a cover's shadow hides, a ray finds blocked") {
    const Vec3 at = GENERATE(Vec3{0}, Vec3{9000, 300, -9000});
    const auto level = level_of(box(at - Vec3{9, 1, 9}, at + Vec3{9, 0, 9}) +
                                box(at + Vec3{-3, 0, -0.2}, at + Vec3{3, 4, 0.2}, "yaw_deg = 25") +
                                box(at + Vec3{-9, 0, 2}, at + Vec3{9, 4, 2.1}, "see_through = true") +
                                door("open", at + Vec3{-9, 0, -2.1}, at + Vec3{9, 4, -2}));
    const Occluders& occluders = *level->occluders;
    Random random(7);
    const auto somewhere = [&](float height_m) {
        return at + Vec3{random.between(-8, 8), height_m, random.between(-8, 8)};
    };
    int hidden_points = 0;
    int hidden_figures = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        const auto cover = occluders.cover_between(somewhere(random.between(0, 4)), somewhere(random.between(-1, 4)));
        const Vec3 eye = somewhere(random.between(0.1F, 5));
        const Shadow shadow(cover.value_or(Cover{}), eye);
        const Figure figure{somewhere(0.05F), 0.4F, 2.6F, 1.9F};
        if (shadow.hides(figure.feet)) {
            ++hidden_points;
            REQUIRE_FALSE(occluders.is_clear(eye, figure.feet, Barrier::opaque, {}));
        }
        if (!shadow.hides(figure, 0.3F)) continue;
        ++hidden_figures;
        const Frustum frustum(View{eye, orientation_from(figure.feet - eye, up), 120});
        const SightPoints points(frustum, figure, {.margin_m = 0.3F, .density = 3});
        for (const Vec3 point : points.points()) REQUIRE_FALSE(occluders.is_clear(eye, point, Barrier::opaque, {}));
    }
    CHECK(hidden_points > 100);
    CHECK(hidden_figures > 30);
}

TEST_CASE("Two triangles make one cover only if they are flat and convex together") {
    const std::array<Vec3, 3> half{{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}};
    const auto joins = [&](Vec3 tip) { return joined(half, {half[2], half[1], tip}).has_value(); };
    CHECK(joins({2, 2, 0}));
    CHECK_FALSE(joins({2, 2, 0.1}));
    CHECK_FALSE(joins({5, -1, 0}));
    CHECK_FALSE(joins({0.5, 0.5, 0}));
    CHECK_FALSE(joins(half[0]));
}

TEST_CASE("A swept sphere hits a box just when it comes within its radius") {
    const TurnedBox lintel{{0, 3, 0}, {1, 0.5, 0.2}, 25};
    const auto level = level_of(
        box(lintel.centre - lintel.half_size, lintel.centre + lintel.half_size, "yaw_deg = 25\nsee_through = true") +
        box({-2, 2, 1}, {2, 4, 1.1}, "walk_through = true") + door("d", {-2, 2, -1}, {2, 4, -0.9}));
    const auto distance_to = [&](Vec3 at) {
        return glm::length(glm::max(glm::abs(lintel.to_local(at)) - lintel.half_size, 0.0F));
    };
    Random random(6);
    const auto somewhere = [&] {
        return lintel.centre + Vec3{random.between(-2, 2), random.between(-2, 2), random.between(-2, 2)};
    };
    int hits = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        const Vec3 from = somewhere();
        const Vec3 to = trial % 10 == 0 ? from : somewhere();
        float nearest_m = INFINITY;
        for (int step = 0; step <= 400; ++step)
            nearest_m = std::min(nearest_m, distance_to(glm::mix(from, to, static_cast<float>(step) / 400)));
        if (std::abs(nearest_m - 0.25F) < 0.01F) continue;
        REQUIRE(level->occluders->sweep_hits(from, to, 0.25F) == (nearest_m < 0.25F));
        hits += nearest_m < 0.25F ? 1 : 0;
    }
    CHECK(hits > 200);
}

}  // namespace stockstill::level
