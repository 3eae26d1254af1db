// The stalker's choices: ways round views, stalemates, phases, senses, and working with guards.
#include "tests/support/scenes/printing.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

using enum HuntActivity;

/// A room 10 m square round the origin, with a doorway in the wall at each Z that is given.
std::string room_with_doorways(std::initializer_list<float> at_z) {
    std::string text = ground() + block({-5.1F, 0, -5}, {-4.9F, 4, 5}) + block({4.9F, 0, -5}, {5.1F, 4, 5});
    for (const float z : {-5.0F, 5.0F})
        text += std::ranges::count(at_z, z) > 0 ? wall_at(z, -5, -0.8F) + wall_at(z, 0.8F, 5) : wall_at(z, -5, 5);
    return text;
}

const std::string outside = stalker_at({-7, 0, -6.5F});
const std::string watching_the_front = player("ann", key(0, {0, 0, 0}, 180));
const std::string edition_2 = "edition = 2\n";

TEST_CASE("he goes round to the doorway that nobody watches, unless unseen routes are off") {
    const std::string world = room_with_doorways({-5, 5}) + outside;
    const Story story(world, watching_the_front, 8);
    CHECK(story["stalker"].was(flanking));
    CHECK(story["stalker"].nearest_to({0, 0, 5}) < 1);
    CHECK_FALSE(story.events(EventType::hit).empty());
    CHECK(
        Story(world, watching_the_front, 8, {"archetype.stalker.unseen_routes=false"}).events(EventType::hit).empty());
}

TEST_CASE("he goes round just as well where the level has too much ground to make its grids beforehand") {
    // Each of these needs a grid of his own, which leaves few points for any.
    std::string others;
    std::string costs;
    for (int index = 0; index < 29; ++index) {
        others += "[archetype.a" + std::to_string(index) + "]\nbehaviour = 'guard'\n";
        costs += "cost.a" + std::to_string(index) + " = " + std::to_string(index + 2) + "\n";
    }
    const std::string world =
        ground(45) + room_with_doorways({-5, 5}) + outside + others + area_in({20, 0, 20}, {22, 1, 22}, "mud", costs);
    REQUIRE(load(world)->nav_graphs[1]->whole_ground() == nullptr);
    const Story story(world, watching_the_front, 8);
    CHECK(story["stalker"].nearest_to({0, 0, 5}) < 1);
    CHECK_FALSE(story.events(EventType::hit).empty());
}

TEST_CASE("his unseen way may lead over a ladder and down a drop, but not while the ladder is closed") {
    const std::string world = room_with_doorways({-5}) + outside + block({-2, 0, 5}, {2, 4, 8}) +
                              link_from({0, 0, 8.7F}, {0, 4, 7.3F}, "ladder") +
                              link_from({0, 4, 5.7F}, {0, 0, 3.5F}, "drop");
    CHECK_FALSE(Story(world, watching_the_front, 15).events(EventType::hit).empty());
    const Story shut(world, watching_the_front + action(0, "set_link", "link = 'ladder'\nopen = false"), 15);
    CHECK(shut.events(EventType::hit).empty());
    CHECK(shut["stalker"].at(15).status.state == AgentState::lurking);
}

TEST_CASE("he does not plan through an obstacle, and takes the way once it has gone") {
    const std::string barricade = action(0, "set_obstacle", "name = 'b'\nmin = [-2, 0, 5.2]\nmax = [2, 2, 6]") +
                                  action(6, "remove_obstacle", "name = 'b'");
    const Story story(room_with_doorways({-5, 5}) + outside, watching_the_front + barricade, 14);
    CHECK(story["stalker"].at(5.9).position().z < 0);
    REQUIRE_FALSE(story.events(EventType::hit).empty());
    CHECK(story.events(EventType::hit).front().t > 6);
}

TEST_CASE("he leaves someone who covers the only way in for a friend who does not") {
    const Story story(room_with_doorways({-5}) + outside, watching_the_front + player("bob", key(0, {-20, 0, 18}, 0)),
                      10);
    REQUIRE_FALSE(story.events(EventType::hit).empty());
    CHECK(story.events(EventType::hit).front().player == 2);
}

TEST_CASE("with no unseen way he lurks, and reports one stalemate after 8 s") {
    const Story story(room_with_doorways({-5}) + outside, watching_the_front, 30);
    const auto stalemates = story.events(EventType::stalemate);
    REQUIRE(stalemates.size() == 1);
    CHECK(stalemates[0].t - story["stalker"].first(AgentState::lurking) == Approx(8).margin(0.3));
    CHECK(stalemates[0].player == 1);
    CHECK(story["stalker"].states(12) == States{AgentState::lurking});
}

TEST_CASE("in edition 2 a stalemate ends in a lull that differs by the seed, and then he comes back") {
    std::set<long> lulls_s;
    int ambushes = 0;
    const std::string world = edition_2 + room_with_doorways({-5}) + outside;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const Story story(world, watching_the_front, 70, {}, seed);
        const auto& stalker = story["stalker"];
        const auto is_in_a_lull = [](const Story::Sample& moment) {
            return moment.status.activity > static_cast<std::uint8_t>(flanking);
        };
        const auto from = std::ranges::find_if(stalker.moments, is_in_a_lull);
        const auto to = std::find_if_not(from, stalker.moments.end(), is_in_a_lull);
        REQUIRE(to != stalker.moments.end());
        CHECK(from->t >= story.events(EventType::stalemate).at(0).t);
        CHECK((to->t - from->t >= 22.4 && to->t - from->t <= 45.1));
        CHECK_FALSE(stalker.states().contains(AgentState::frozen));
        lulls_s.insert(std::lround(to->t - from->t));
        ambushes += static_cast<int>(stalker.was(ambushing));
    }
    CHECK(lulls_s.size() >= 4);
    CHECK((ambushes > 0 && ambushes < 8));
}

TEST_CASE("between two like ways he chooses by the seed") {
    const std::string world = ground() + block({-6, 0, -6}, {6, 4, 6}) + stalker_at({0, 0, -10});
    int by_the_left = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        const Story story(world, player("ann", key(0, {0, 0, 10}, 0)), 2, {}, seed);
        by_the_left += static_cast<int>(story["stalker"].at(2).position().x > 0);
    }
    CHECK((by_the_left >= 2 && by_the_left <= 10));
}

TEST_CASE("he does not repeat an approach on which he was seen") {
    const std::string world = ground() + block({-6, 0, -6}, {6, 4, 6}) + stalker_at({0, 0, -10});
    const std::uint64_t seed = GENERATE(1, 2, 3, 4);
    const Story unseen(world, player("ann", key(0, {0, 0, 12}, 0)), 5, {}, seed);
    const auto rounding =
        std::ranges::find_if(unseen["stalker"].moments, [](const auto& moment) { return moment.position().z > 7; });
    const std::string script =
        player("ann",
               key(0, {0, 0, 12}, 0) + flick(rounding->t, rounding->position().x > 0 ? 135 : -135) + flick(5, 0)) +
        action(4.5, "teleport_agent", "agent = 'stalker'\nposition = [0, 0, -10]");
    const Story story(world, script, 8, {}, seed);
    REQUIRE(story["stalker"].at(4.4).status.state == AgentState::frozen);
    CHECK(story["stalker"].at(7).position().x * rounding->position().x < 0);
}

TEST_CASE("he goes a long way round rather than open a door on someone who has only just looked at it") {
    const std::string world =
        ground() + wall_with_doorways(0, {0, 20}) + door_at("d", 0, 0, "closed") + stalker_at({0, 0, -3});
    const Story story(world, player("ann", key(0, {0, 0, 6}, 180)), 10);
    CHECK(story.events(EventType::door).empty());
    CHECK_FALSE(story.events(EventType::hit).empty());
}

TEST_CASE("pressure builds with blows, and a kill sends him away") {
    const Story story(edition_2 + ground() + stalker_at({0, 0, 0}),
                      player("ann", key(0, {0, 0, 8}, 0)) + player("bob", key(0, {20, 0, 20}, 45)), 20);
    const double death_s = story.events(EventType::player_died).at(0).t;
    float highest = 0;
    for (const Happening& change : story.events(EventType::pressure)) highest = std::max(highest, change.amount);
    CHECK(highest == 1);
    CHECK(story["stalker"].was(withdrawing, death_s, death_s + 2));
    CHECK(story.events(EventType::player_died).size() == 1);
}

TEST_CASE("the host sets his phase, for as long as it says") {
    const std::string script = player("ann", key(0, {0, 0, 15}, 0)) +
                               action(0.5, "set_phase", "agent = 'stalker'\nphase = 'withdrawing'\nseconds = 6");
    const Story story(ground() + wall_at(-5, -15, 15) + stalker_at({0, 0, 0}), script, 16);
    CHECK(story["stalker"].at(6).position().z < -5);
    CHECK_FALSE(story["stalker"].was(withdrawing, 6.7));
    CHECK(story.events(EventType::hit).at(0).t > 6.5);
}

TEST_CASE("in ambush he springs on someone who walks past") {
    const std::string world = room_with_doorways({-5}) + outside;
    const std::string order = action(0.2, "set_phase", "agent = 'stalker'\nphase = 'ambushing'\nseconds = 40");
    const Story story(world, player("ann", key(0, {0, 0, 0}, 180) + key(10, {0, 0, 0}) + key(18, {0, 0, -18})) + order,
                      22);
    CHECK(story["stalker"].travel(6, 10) == 0);
    CHECK(story.events(EventType::hit).at(0).t > 11);
}

TEST_CASE("with senses he hunts only those whom he has found") {
    const std::string world = ground() + wall_at(5, -20, 20) + stalker_at({0, 0, 0});
    const std::string script =
        player("ann", key(0, {0, 0, 10}, 0)) + action(5, "noise", "position = [0, 0, 10]\nplayer = 'ann'");
    const Story story(world, script, 18, {"archetype.stalker.has_sight=true", "archetype.stalker.has_hearing=true"});
    CHECK(story["stalker"].travel(0, 4.9) == 0);
    CHECK_FALSE(story.events(EventType::hit).empty());
}

TEST_CASE("in edition 2 he prefers whoever is alone, and above all whoever a guard is after") {
    const std::string script = player("ann", key(0, {-14, 0, 0}, -90)) + player("bob", key(0, {-14, 0, 3}, -90)) +
                               player("cat", key(0, {0, 0, 17}, 0));
    const std::string world = ground() + stalker_at({0, 0, 0});
    CHECK(Story(world, script, 1)["stalker"].at(1).status.target == 1);
    CHECK(Story(edition_2 + world, script, 1)["stalker"].at(1).status.target == 3);

    const std::string apart = player("ann", key(0, {-20, 0, 0}, -90)) + player("bob", key(0, {22, 0, 0}, 90));
    const Story chased(edition_2 + world + guard_at({22, 0, -3}), apart, 2);
    CHECK(chased["stalker"].at(0.2).status.target == 1);
    CHECK(chased["stalker"].at(2).status.target == 2);
}

TEST_CASE("in edition 2 his noise brings a guard to the watcher, who is safe from him alone") {
    const std::string rest = room_with_doorways({-5}) + outside + guard_at({9, 0, 0}, "", "guard", 90);
    const Story story(edition_2 + rest, watching_the_front, 30);
    CHECK(story["guard"].first(AgentState::investigating) ==
          Approx(story.events(EventType::stalemate).at(0).t).margin(0.2));
    CHECK_FALSE(story["guard"].events(EventType::hit).empty());
    CHECK(Story(rest, watching_the_front, 30)["guard"].travel() == 0);
}

TEST_CASE("in edition 2 he makes his noise again and again at someone who only stares at him") {
    const std::string world = ground() + stalker_at({0, 0, -6});
    const Story story(edition_2 + world, watching_the_front, 100);
    const auto noises = story.events(EventType::noise);
    REQUIRE(noises.size() >= 3);
    for (std::size_t index = 1; index < noises.size(); ++index)
        CHECK(noises[index].t - noises[index - 1].t == Approx(28).margin(0.2));
    CHECK(story["stalker"].travel() == 0);
    CHECK(Story(world, watching_the_front, 40).events(EventType::noise).empty());
}

TEST_CASE("many stalkers share the planner's budget, and every one gets a way") {
    std::string world = room_with_doorways({-5, 5});
    for (int index = 0; index < 20; ++index) {
        const float x = (index % 2 == 0 ? 1.0F : -1.0F) * (14 + static_cast<float>(index) / 2);
        world += stalker_at({x, 0, -6}, "", "stalker " + std::to_string(index));
    }
    const Story story(world, watching_the_front, 3);
    for (int index = 0; index < 20; ++index) CHECK(story["stalker " + std::to_string(index)].at(3).position().z > -2);
    CHECK(story.counters.way_work < 3UL * 120'000);
}

}  // namespace
}  // namespace stockstill::test
