#include "server/sim/spatial_grid.hpp"

#include "protocol/base/random.hpp"
#include "tests/support/catch.hpp"

namespace stockstill::sim {
namespace {

TEST_CASE("the grid finds exactly the points within the radius, however far they are spread") {
    Random random(4);
    SpatialGrid grid(6);
    for (const float spread_m : {3.0F, 100.0F, 19'000.0F}) {
        const auto anywhere = [&] {
            return Vec3{random.between(-spread_m, spread_m), 0, random.between(-spread_m, spread_m)};
        };
        std::vector<Vec3> points(random.below(300));
        for (std::uint32_t slot = 0; slot < points.size(); ++slot) grid.add(points[slot] = anywhere(), slot);
        grid.rebuild();
        for (int query = 0; query < 100; ++query) {
            const Vec3 centre = anywhere();
            const float radius_m = spread_m * squared(random.unit());
            std::vector<std::uint32_t> found;
            std::vector<std::uint32_t> expected;
            grid.for_each_near(centre, radius_m, [&](std::uint32_t slot, Vec3) { found.push_back(slot); });
            for (std::uint32_t slot = 0; slot < points.size(); ++slot) {
                if (distance_squared(points[slot], centre) <= squared(radius_m)) expected.push_back(slot);
            }
            std::ranges::sort(found);
            REQUIRE(found == expected);
        }
    }
}

}  // namespace
}  // namespace stockstill::sim
