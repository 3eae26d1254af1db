// The ground grid is the same whether the level made it all, or a search made it as it went.
#include <map>
#include <tuple>

#include "server/space/ground_search.hpp"
#include "tests/unit/level/worlds.hpp"

namespace stockstill::level {
namespace {

/// A room with a doorway, a loft and a ladder.
std::string house() {
    return ground() + Doorway{}.walls() + box({-3, 0, 2}, {3, 4, 5}) +
           "[[link]]\nname = 'steps'\nkind = 'ladder'\nfrom = [0, 0, 1.4]\nto = [0, 4, 2.6]\n";
}

/// The metres to each point that is within reach, by where it is.
auto flood(GroundGrid& grid, const Navigator& navigator, const Place& from, float reach_m = INFINITY) {
    const auto anywhere = [](GroundPoint /*point*/) { return Appraisal{}; };
    const auto by_cost = [](GroundPoint /*point*/, float cost) { return cost; };
    std::map<std::tuple<float, float, float, PassageIndex>, float> metres;
    GroundSearch search;
    search.start(grid, navigator, from, anywhere, by_cost);
    while (search.next_rank().value_or(INFINITY) < reach_m) {
        const GroundPoint point = search.advance(grid, navigator, anywhere, by_cost);
        const Place& place = grid.place(point);
        metres.try_emplace({place.position.x, place.position.y, place.position.z, place.passage},
                           search.visit(point).cost);
    }
    return metres;
}

}  // namespace

TEST_CASE("A grid that grows gives the same distances as the level's whole one") {
    const auto level = level_of(house());
    const NavGraph& shared = *level->nav_graphs[as_guard];
    REQUIRE(shared.whole_ground() != nullptr);
    const auto bare = std::make_shared<NavGraph>(*level->nav_meshes[as_guard], level->doors);
    bare->set_passages({shared.passages().front()}, level->links);

    const Navigator navigator = navigator_of(*level);
    const Passage& ladder = shared.passages().front();
    const bool starts_on_the_ladder = GENERATE(false, true);
    const Place from = starts_on_the_ladder ? Place{ladder.point_at(ladder.length_m / 2), ladder.exit.polygon, 0}
                                            : navigator.floor_near({3, 0, -3}).value();
    GroundGrid whole(shared);
    GroundGrid growing(*bare);
    const std::uint64_t work = whole.work();
    const auto metres = flood(whole, navigator, from);
    CHECK(metres == flood(growing, Navigator(bare), from));
    CHECK(std::ranges::any_of(metres, [](const auto& entry) { return std::get<1>(entry.first) > 3.9F; }));
    CHECK(std::ranges::any_of(metres, [](const auto& entry) { return std::get<2>(entry.first) < -4; }));

    CHECK(whole.work() == work);
    CHECK_FALSE(whole.has_grown_past(10));
    CHECK(growing.has_grown_past(10));
}

TEST_CASE("A floor with too many points is not made whole, and gets them only where a search goes") {
    const auto level = level_of(ground(40));
    const std::size_t points = level->nav_graphs[as_guard]->whole_ground()->size();
    CHECK(GroundPoints::whole(navigator_of(*level), points) != nullptr);
    CHECK(GroundPoints::whole(navigator_of(*level), points - 1) == nullptr);

    const Navigator navigator(std::make_shared<NavGraph>(*level->nav_meshes[as_guard], level->doors));
    GroundGrid grid(navigator.graph());
    CHECK(flood(grid, navigator, navigator.floor_near({-35, 0, -35}).value(), 4).size() > 30);
    CHECK(grid.size() < points / 4);
}

}  // namespace stockstill::level
