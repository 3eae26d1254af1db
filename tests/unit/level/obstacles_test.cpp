// Paths, slides and connections among obstacles, against a plain flood of small squares.
#include "protocol/base/random.hpp"
#include "server/space/obstacle.hpp"
#include "tests/unit/level/worlds.hpp"

namespace stockstill::level {
namespace {

TurnedBox standing_at(Vec3 feet, Vec3 size, float yaw_deg = 0) {
    return {feet + up * (size.y / 2), size / 2.0F, yaw_deg};
}

float ground_gap_m(const TurnedBox& box, Vec3 feet) {
    return glm::length(flat(glm::max(glm::abs(box.to_local(feet)) - box.half_size, 0.0F)));
}

struct Furnished {
    explicit Furnished(const std::string& world) : level(level_of(world)) {}

    void place(std::vector<TurnedBox> placed) {
        boxes = std::move(placed);
        overlay->set_obstacles(boxes);
    }
    Place at(Vec3 point) const { return navigator.floor_ignoring_obstacles(point).value(); }
    /// Infinite if there is no way. The search and the islands must agree on that.
    float way_m(Vec3 from, Vec3 to) {
        navigator.find_path(at(from), at(to), path);
        REQUIRE(path.is_complete == navigator.are_connected(at(from), at(to)));
        return path.is_complete ? path.length_m() : INFINITY;
    }
    float gap_m(Vec3 feet) const {
        float least_m = INFINITY;
        for (const TurnedBox& box : boxes) least_m = std::min(least_m, ground_gap_m(box, feet));
        return least_m;
    }

    std::shared_ptr<const Level> level;
    std::shared_ptr<NavOverlay> overlay = std::make_shared<NavOverlay>(level->nav_graphs[as_guard]);
    Navigator navigator{overlay};
    float radius_m = overlay->graph().body().radius_m;
    std::vector<TurnedBox> boxes;
    Path path;
};

/// Which points of a square lattice a body can stand on and walk between, with room to spare.
class Lattice {
public:
    static constexpr int side = 190;
    static constexpr float spacing_m = 0.2F;

    static Vec3 point_of(int index) {
        const int row = index / side;
        return Vec3(glm::ivec3{index % side - side / 2, 0, row - side / 2}) * spacing_m;
    }

    explicit Lattice(const std::function<bool(Vec3)>& is_free) : group_(std::size_t{side} * side, unseen) {
        for (int index = 0; index < side * side; ++index) group_[index] = is_free(point_of(index)) ? unseen : blocked;
        for (int seed = 0; seed < side * side; ++seed) {
            for (std::vector<int> open{seed}; !open.empty();) {
                const int index = open.back();
                open.pop_back();
                if (index < 0 || index >= side * side || group_[index] != unseen) continue;
                group_[index] = seed;
                open.insert(open.end(), {index - side, index + side});
                if (index % side != 0) open.push_back(index - 1);
                if (index % side != side - 1) open.push_back(index + 1);
            }
        }
    }
    bool is_free(int index) const { return group_[index] >= 0; }
    bool joins(int one, int other) const { return group_[one] == group_[other]; }

private:
    static constexpr int unseen = -1;
    static constexpr int blocked = -2;
    std::vector<int> group_;
};

TEST_CASE("among random obstacles, paths keep clear and what is called connected is") {
    const TurnedBox wall = standing_at({3, 0, 2}, {14, 3, 0.4F}, 25);
    Furnished yard(ground(20) + box(wall.centre - wall.half_size, wall.centre + wall.half_size, "yaw_deg = 25"));
    Random random(5);
    int walks = 0;
    int refusals = 0;
    std::vector<TurnedBox> boxes;
    for (int round = 0; round < 12; ++round) {
        // Some stay where they were, so that what is kept from one cut to the next is tried too.
        boxes.resize(20 + random.below(50));
        for (TurnedBox& box : boxes) {
            if (box.half_size.y > 0 && random.chance(0.6F)) continue;
            box = standing_at({random.between(-19, 19), 0, random.between(-19, 19)},
                              {random.between(0.1F, 12), 2, random.between(0.1F, 2)}, random.between(-180, 180));
            // Whole metres and right angles make faces that are exactly flush.
            if (round % 3 == 0)
                box = {glm::round(box.centre), glm::ceil(box.half_size), 90 * std::round(box.yaw_deg / 90)};
        }
        yard.place(boxes);
        const Lattice roomy([&](Vec3 feet) {
            return std::min(yard.gap_m(feet), ground_gap_m(wall, feet) - 0.2F) > yard.radius_m + 0.15F;
        });
        for (int trip = 0; trip < 150; ++trip) {
            const auto from = static_cast<int>(random.below(std::size_t{Lattice::side} * Lattice::side));
            const auto to = static_cast<int>(random.below(std::size_t{Lattice::side} * Lattice::side));
            if (!roomy.is_free(from) || !roomy.is_free(to)) continue;
            INFO("round " << round << ", trip " << trip);
            const bool has_way = yard.way_m(Lattice::point_of(from), Lattice::point_of(to)) < INFINITY;
            ++(has_way ? walks : refusals);
            if (roomy.joins(from, to)) REQUIRE(has_way);
            if (has_way) REQUIRE(is_near(yard.path.end().position, Lattice::point_of(to)));
            REQUIRE_FALSE(yard.navigator.is_obstructed(yard.path.waypoints));
            float least_m = INFINITY;
            for (std::size_t index = 1; index < yard.path.waypoints.size(); ++index) {
                const Waypoint& start = yard.path.waypoints[index - 1];
                const Vec3 end = yard.path.waypoints[index].position;
                const int parts = 1 + static_cast<int>(glm::distance(start.position, end) / 0.1F);
                for (int part = 0; part <= parts; ++part) {
                    const Vec3 feet =
                        glm::mix(start.position, end, static_cast<float>(part) / static_cast<float>(parts));
                    least_m = std::min({least_m, yard.gap_m(feet), ground_gap_m(wall, feet) + yard.radius_m / 2});
                }
                // Each stretch names the polygon that it is on.
                const Vec3 middle = (start.position + end) / 2.0F;
                REQUIRE(is_near(yard.navigator.slide({start.position, start.polygon}, middle).position, middle, 0.02F));
            }
            REQUIRE(least_m > yard.radius_m - 0.01F);
        }
        Place walker = yard.at(Lattice::point_of(Lattice::side * 20 + 20));
        for (int step = 0; step < 2000; ++step) {
            const std::optional<Vec3> out = yard.navigator.way_out_of_obstacles(walker);
            const Vec3 stride = out ? *out * 0.05F : facing(static_cast<float>(step) * 0.7F) * 0.2F;
            const Place next = yard.navigator.slide(walker, walker.position + stride);
            REQUIRE(glm::distance(next.position, walker.position) < 0.211F);
            if (!out) REQUIRE(yard.gap_m(next.position) > yard.radius_m - 0.01F);
            walker = next;
        }
        CHECK_FALSE(yard.navigator.is_in_an_obstacle(walker));
    }
    CHECK((walks > 200 && refusals > 50));
}

TEST_CASE("a path goes round the nearer end of an obstacle, and straight again once it has gone") {
    Furnished yard(ground(20));
    const float x = GENERATE(range(-12.0F, 12.0F, 1.7F));
    const float side = GENERATE(-1.0F, 1.0F);
    yard.place({standing_at({x + side * 1.5F, 0, x / 2}, {5, 2, 0.8F})});
    CHECK(yard.way_m({x, 0, x / 2 - 6}, {x, 0, x / 2 + 6}) == Approx(12.35).margin(0.1));
    CHECK(yard.path.has_met_an_obstacle);
    yard.place({});
    CHECK(yard.way_m({x, 0, x / 2 - 6}, {x, 0, x / 2 + 6}) == Approx(12));
}

TEST_CASE("a gap between two obstacles is a way only if it is as wide as he is") {
    Furnished yard(ground());
    const float yaw_deg = GENERATE(0.0F, 20.0F);
    const float spare_m = GENERATE(-0.01F, 0.01F);
    const Vec3 aside = left_of(facing(yaw_deg)) * (5 + yard.radius_m + spare_m / 2);
    yard.place({standing_at(aside, {10, 2, 1}, yaw_deg), standing_at(-aside, {10, 2, 1}, yaw_deg)});
    CHECK((yard.way_m({1, 0, -4}, {-2, 0, 4}) < 12) == (spare_m > 0));
}

TEST_CASE("an obstacle is in the way only on its own floor, and only if he can pass neither over nor under it") {
    Furnished house(ground() + box({-5, 2.8F, -5}, {5, 3, 5}));
    const auto ways = [&](float bottom_m, float top_m) {
        house.place({standing_at({0, bottom_m, 0}, {12, top_m - bottom_m, 1})});
        return std::pair(house.way_m({0, 0, -3}, {0, 0, 3}) < INFINITY, house.way_m({0, 3, -3}, {0, 3, 3}) < INFINITY);
    };
    CHECK(ways(0, 2.9F) == std::pair(false, true));
    CHECK(ways(3, 5) == std::pair(true, false));
    CHECK(ways(0, 5) == std::pair(false, false));
    CHECK(ways(0, 0.3F) == std::pair(true, true));
    CHECK(ways(2.2F, 2.6F) == std::pair(true, true));
    CHECK(ways(1.2F, 1.4F) == std::pair(false, true));
}

TEST_CASE("a barricade on stairs shuts them, and one beside the way up does not") {
    std::string world = ground(8) + box({-2, 0, 4}, {2, 2, 8});
    for (int stair = 0; stair < 10; ++stair) {
        const float z = 0.4F * static_cast<float>(stair);
        world += box({-2, 0, z}, {2, 0.2F + z / 2, z + 0.4F});
    }
    Furnished house(world);
    house.place({standing_at({0, 1, 2}, {5, 1.5F, 0.5F})});
    CHECK(house.way_m({0, 0, -3}, {0, 2, 6}) == INFINITY);
    house.place({standing_at({0.8F, 1, 2}, {2, 1.5F, 0.5F})});
    CHECK(house.way_m({0, 0, -3}, {0, 2, 6}) < 10.5F);
    CHECK_FALSE(house.navigator.is_obstructed(house.path.waypoints));
}

TEST_CASE("an obstacle at a ladder's foot or across its rungs shuts it") {
    Furnished loft(ground(8) + box({-6, 0, 2}, {6, 4, 8}) +
                   "[[link]]\nname = 'up'\nkind = 'ladder'\nfrom = [0, 0, 1.4]\nto = [0, 4, 2.6]\n");
    loft.place({standing_at({0, 0, -1}, {3, 2, 1}), standing_at({0, 4, 4.5F}, {3, 2, 1})});
    CHECK(loft.way_m({0, 0, -4}, {0, 4, 7}) < 20);
    CHECK_FALSE(loft.navigator.is_obstructed(loft.path.waypoints));
    for (const Vec3 feet : {Vec3{0, 0, 1}, Vec3{0, 2.5F, 1.4F}, Vec3{0, 4, 2.8F}}) {
        loft.place({standing_at(feet, {1, 1, 1})});
        CHECK(loft.way_m({0, 0, -4}, {0, 4, 7}) == INFINITY);
    }
}

TEST_CASE("the way out of an obstacle is the shortest that meets no wall and ends in no pocket") {
    Furnished yard(ground() + box({-5, 0, 1}, {5, 3, 1.2F}));
    yard.place({standing_at({0, 0, 0}, {6, 2, 2.6F})});
    CHECK(is_near(yard.navigator.way_out_of_obstacles(yard.at({0.2F, 0, 0.4F})).value(), {0, 0, -1}));
    CHECK(yard.way_m({0.2F, 0, 0.4F}, {0, 0, -4}) < 4.6F);
    CHECK(yard.way_m({0.2F, 0, 0.4F}, {0, 0, 4}) == INFINITY);
    CHECK_FALSE(yard.navigator.way_out_of_obstacles(yard.at({0, 0, -4})));

    // It cuts off a scrap of the corner, which is nearer than the rest of the yard.
    yard.place({standing_at({-3.7F, 0, -3.7F}, {8, 2, 0.9F}, 45)});
    REQUIRE_FALSE(yard.navigator.is_in_an_obstacle(yard.at({-4.4F, 0, -4.4F})));
    CHECK(is_near(yard.navigator.way_out_of_obstacles(yard.at({-4, 0, -4})).value(), facing(45)));

    yard.place({standing_at({0, 0, 0}, {20, 2, 20})});
    CHECK(yard.way_m({0, 0, -2}, {0, 0, -4}) == INFINITY);
    CHECK(yard.path.length_m() == 0);
}

TEST_CASE("one match's obstacles are nothing to another on the same level") {
    Furnished yard(ground());
    yard.place({standing_at({0, 0, 0}, {12, 2, 1})});
    CHECK(yard.way_m({0, 0, -3}, {0, 0, 3}) == INFINITY);
    CHECK(can_walk(*yard.level, {0, 0, -3}, {0, 0, 3}));
}

TEST_CASE("a turned box stops the lines that cross it, and hides nothing from an eye inside it") {
    const BoxShape car(standing_at({0, 0, 0}, {2, 1.5F, 6}, 45));
    CHECK(car.hides({1.8F, 1, 9}, {1.8F, 1, 1.8F}));
    CHECK_FALSE(car.entry({-1.8F, 1, 9}, {-1.8F, 1, 1.8F}));
    CHECK_FALSE(car.entry({0, 1.6F, -9}, {0, 1.6F, 9}));
    CHECK_FALSE(car.entry({0, 3, 0}, {0, 1.5F, 0}));
    CHECK(car.entry({0, 1, 0}, {0, 1, 9}) == 0.0F);
    CHECK_FALSE(car.hides({0, 1, 0}, {0, 1, 9}));
}

TEST_CASE("a see-through door stops blows but not sight, and makes another level") {
    const std::string oak = door("oak", {2, 0, 0}, {4, 2, 0.1F});
    const auto level = level_of(ground() + door("pane", {-1, 0, 0}, {1, 2, 0.1F}, "see_through = true") + oak);
    const std::vector<std::uint8_t> shut{1, 1};
    CHECK(level->occluders->is_clear({0, 1, -2}, {0, 1, 2}, Barrier::opaque, shut));
    CHECK_FALSE(level->occluders->is_clear({0, 1, -2}, {0, 1, 2}, Barrier::solid, shut));
    CHECK(level->occluders->first_obstacle({3, 1, -2}, {3, 1, 2}, Barrier::opaque, shut).value().name == "oak");
    CHECK(level->occluders->is_clear({3, 1, -2}, {3, 1, 2}, Barrier::opaque, std::vector<std::uint8_t>{1, 0}));
    CHECK(level->hash != level_of(ground() + door("pane", {-1, 0, 0}, {1, 2, 0.1F}) + oak)->hash);
}

}  // namespace
}  // namespace stockstill::level
