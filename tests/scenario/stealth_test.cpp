// Guards in a stealth game: sound, light, suspicion, calls, evidence and hiding places.
#include "tests/support/scenes/printing.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

using enum AgentState;

std::string stealth_yard(const std::string& settings = "") {
    return "edition = 2\nplayers.health = 100000\n" + settings + "\n" + ground();
}

bool is_heard(const std::string& world, Vec3 source, float loudness = 1) {
    const std::string noise =
        action(0.5, "noise", "position = " + toml_point(source) + "\nloudness = " + std::to_string(loudness));
    return Story(world, noise, 1)["guard"].states().contains(investigating);
}

std::string lamp_at(Vec3 position, const std::string& more = "") {
    return "[[light]]\nname = 'lamp'\nradius_m = 6\nposition = " + toml_point(position) + "\n" + more + "\n";
}

/// Solid, 1 m square and 2 m high, and opened from the side towards -Z.
std::string locker_at(float x, float z) {
    const Vec3 low{x - 0.5F, 0, z - 0.5F};
    const Vec3 high{x + 0.5F, 2, z + 0.5F};
    return block(low, high) + "[[hiding_place]]\nname = 'locker " + std::to_string(std::lround(x)) +
           "'\nmin = " + toml_point(low) + "\nmax = " + toml_point(high) + "\nfront = " + toml_point({x, 0, z - 1.1F}) +
           "\n";
}

TEST_CASE("sound goes round a corner for 3 m, and hardly at all through a thick wall") {
    const std::string corner = block({-25, 0, 1}, {0, 4, 25}) + guard_at({-12, 0, 0});
    CHECK(is_heard(stealth_yard() + corner, {1, 0, 12}));
    CHECK_FALSE(is_heard(stealth_yard() + corner, {1, 0, 14}));
    CHECK_FALSE(is_heard(ground() + corner, {1, 0, 12}));

    const auto across = [](float thickness_m) {
        return block({-25, 0, 2}, {25, 4, 2 + thickness_m}) + guard_at({0, 0, 0});
    };
    CHECK(is_heard(stealth_yard() + across(0.2F), {0, 0, 10}));
    CHECK_FALSE(is_heard(stealth_yard() + across(2), {0, 0, 6}));
    CHECK(is_heard(ground() + across(2), {0, 0, 6}));
}

TEST_CASE("a shut door takes 10 m off a sound, locked or not") {
    const auto behind = [](const std::string& state) {
        return stealth_yard() + wall_with_doorways(5, {0}) + door_at("d", 0, 5, state) + guard_at({0, 0, 0});
    };
    const std::string state = GENERATE("closed", "locked");
    CHECK(is_heard(behind(state), {0, 0, 17}));
    CHECK_FALSE(is_heard(behind(state), {0, 0, 19}));
    CHECK(is_heard(behind("open"), {0, 0, 24}));
}

TEST_CASE("sound comes down over a balcony, where the way on foot is long") {
    const std::string world = stealth_yard() + block({-20, 3, 5}, {20, 3.3F, 25}) +
                              link_from({-19, 0, 4.3F}, {-19, 3.3F, 5.7F}, "ladder") + guard_at({0, 0, 0});
    CHECK(is_heard(world, {0, 4.5F, 7}, 0.5F));
    CHECK(is_heard(world, {-15, 3.3F, 12}, 1.3F));
}

TEST_CASE("light scales his sight, casts shadows, and is switched by the host") {
    const std::string dark = stealth_yard("lighting.ambient = 0.2") + guard_at({0, 0, 0});
    const std::string ann = player("ann", key(0, {0, 0, 10}, 0));
    CHECK(Story(dark, ann, 4)["guard"].states() == States{waiting});
    CHECK(Story(dark, player("ann", key(0, {0, 0, 3.5F}, 0)), 2)["guard"].states().contains(chasing));

    const Story switched(dark + lamp_at({2, 2.5F, 10}, "on = false"),
                         ann + action(2, "set_light", "light = 'lamp'\non = true"), 5);
    CHECK(switched.player_at(1, 1).light == Approx(0.2));
    CHECK(switched.player_at(1, 2.2).light == 1);
    CHECK(switched["guard"].first(chasing) == Approx(2.7).margin(0.3));
    CHECK(Story(dark + lamp_at({2, 2.5F, 10}) + block({1, 0, 9}, {1.2F, 4, 11}), ann, 1).player_at(1, 1).light ==
          Approx(0.2));
    CHECK(Story(dark + lamp_at({2, 2.5F, 10}, "towards = [5, 0, 10]"), ann, 1).player_at(1, 1).light == Approx(0.2));
}

TEST_CASE("a torch shows its holder and whoever it shines on, and its beam draws a look") {
    const std::string dark = stealth_yard("lighting.ambient = 0") + wall_at(8, -25, 25);
    const Story from_behind(
        dark + guard_at({0, 0, 0}),
        player("ann", key(0, {0, 0, -10}, 0, "torch = true")) + player("bob", key(0, {1, 0, -4}, 0)), 4);
    CHECK(from_behind.player_at(1, 1).light == 1);
    CHECK(from_behind.player_at(2, 1).light > 0.5);
    CHECK(from_behind["guard"].at(0.3).status.reason == Reason::glimpsed);
    CHECK(from_behind["guard"].states().contains(chasing));

    const Story spot_only(dark + guard_at({0, 0, 0}), player("ann", key(0, {7, 0, -3}, 0, "torch = true")), 1);
    CHECK(spot_only["guard"].at(1).motion.yaw_deg == Approx(42).margin(4));
    CHECK(Story(dark + guard_at({0, 0, 0}), player("ann", key(0, {7, 0, -3}, 0)), 2)["guard"].states() ==
          States{waiting});
}

TEST_CASE("someone half seen makes him stop and look, and then go on or go and see") {
    const std::string world =
        stealth_yard() + block({1, 0, 14}, {25, 4, 15}) + route("A", {{0, 0, 10}}) + guard_at({0, 0, 0}, "A");
    const auto peep = [&](double seconds) {
        const Vec3 cover{3, 0, 18};
        const Vec3 open{0, 0, 18};
        return Story(world,
                     player("ann", key(0, cover, 0) + key(3.4, cover) + key(3.6, open) + key(3.6 + seconds, open) +
                                       key(3.8 + seconds, cover + Vec3{0, 0, 0.5F})),
                     9);
    };
    const Story brief = peep(0.35);
    const double noticed_s = brief["guard"].first(investigating);
    REQUIRE(noticed_s < 4.5);
    CHECK(brief["guard"].at(noticed_s + 0.5).status.activity == static_cast<int>(GuardActivity::suspicious));
    CHECK(brief["guard"].travel(noticed_s + 0.3, noticed_s + 1.4) == 0);
    CHECK(brief["guard"].first(returning) < noticed_s + 2.2);
    CHECK_FALSE(brief["guard"].states().contains(chasing));

    const Story longer = peep(0.75);
    CHECK(longer["guard"].at(8).status.state == investigating);
    CHECK(longer["guard"].travel(6.5, 8) > 1);
}

TEST_CASE("his call brings those in earshot or on his channel, to where he saw them and no further") {
    const std::string world =
        stealth_yard("archetype.radio = { behaviour = 'guard', radio = 'red', leash_m = 60 }") +
        "[[spawner]]\nname = 'guard'\narchetype = 'radio'\nposition = [0, 0, 0]\n" +
        "[[spawner]]\nname = 'tuned in'\narchetype = 'radio'\nposition = [22, 0, -22]\nyaw_deg = 180\n" +
        guard_at({-8, 0, -5}, "", "near", 180) + guard_at({-22, 0, -22}, "", "far", 180);
    const Story story(world, player("ann", key(0, {0, 0, 10}, 0)), 4);
    const Happening call = story["guard"].events(EventType::call).at(0);
    CHECK(call.t - story["guard"].first(chasing) == Approx(0.5).margin(0.05));
    CHECK(call.position == Vec3{0, 0, 10});
    for (const char* name : {"near", "tuned in"}) {
        CHECK(story[name].at(call.t + 0.1).status.reason == Reason::called);
        CHECK(story[name].at(call.t + 0.1).status.target == no_player);
    }
    CHECK(story["far"].states() == States{waiting});
}

TEST_CASE("his call reaches every guard of a crowd within four ticks") {
    std::string world = stealth_yard() + guard_at({0, 0, 0});
    constexpr int crowd = 24;
    for (int index = 0; index < crowd; ++index)
        world += guard_at({static_cast<float>(index) - 12, 0, -6}, "", std::to_string(index), 180);
    const Story story(world, player("ann", key(0, {0, 0, 10}, 0)), 3);
    const double called_s = story["guard"].events(EventType::call).at(0).t;
    for (int index = 0; index < crowd; ++index) {
        CAPTURE(index);
        CHECK(story[std::to_string(index)].at(called_s + 4.1 / 30).status.reason == Reason::called);
    }
}

TEST_CASE("a guard who is killed at once calls nobody, but his body is found, and only once") {
    const std::string world =
        stealth_yard() + guard_at({0, 0, 0}) + guard_at({3, 0, -8}, "", "first") + guard_at({-3, 0, -9}, "", "second");
    const Story story(world, action(1, "damage_agent", "agent = 'guard'\namount = 100"), 45);
    REQUIRE(story.events(EventType::found).size() == 1);
    CHECK(story["first"].events(EventType::found).at(0).reason == Reason::body);
    CHECK(story["guard"].events(EventType::call).empty());
    CHECK(story["first"].first(searching) < 1.2);
    CHECK(story["second"].at(2).status.reason == Reason::called);
    CHECK(story["first"].first(returning) == Approx(11.1).margin(0.15));
    CHECK(story["first"].states(40) == States{waiting});
}

TEST_CASE("a door that should be shut is noticed, unless a guard opened it") {
    const std::string house =
        stealth_yard() + wall_with_doorways(8, {0}) + door_at("d", 0, 8, "closed") + guard_at({3, 0, 0});
    const Story left_open(house, action(1, "set_door", "door = 'd'\nstate = 'open'"), 20);
    REQUIRE(left_open.events(EventType::found).size() == 1);
    CHECK(left_open.events(EventType::found)[0].reason == Reason::door);
    const Story walked(house + route("A", {{0, 0, 12}}) + guard_at({0, 0, 5}, "A", "walker"), "", 10);
    CHECK(walked.events(EventType::door).size() == 1);
    CHECK(walked.events(EventType::found).empty());
}

TEST_CASE("a locker hides whoever is in it, unless he saw them get in") {
    const std::string world = stealth_yard() + locker_at(0, 12) + locker_at(3, 12) + guard_at({0, 0, 0});
    const Story unseen(world, player("ann", key(0, {3, 0, 12}, 0)), 5);
    CHECK(unseen.player_at(1, 1).is_hidden());
    CHECK(unseen["guard"].states() == States{waiting});

    const Story seen(world, player("ann", key(0, {3, 0, 10.5F}, 0) + key(1.5, {3, 0, 10.5F}) + key(1.7, {3, 0, 12})),
                     8);
    const auto openings = seen.events(EventType::hiding_place_opened);
    REQUIRE(openings.size() == 1);
    CHECK((openings[0].name == "locker 3" && openings[0].player == 1));
    CHECK(seen.events(EventType::hit).at(0).t > openings[0].t);
}

TEST_CASE("a search opens the lockers near where they were lost") {
    const std::string world =
        stealth_yard() + wall_at(10, -25, 0) + locker_at(-4, 13) + locker_at(-7, 13) + guard_at({0, 0, 0});
    const std::string flight = key(0, {1, 0, 9}, 0) + key(1.2, {1, 0, 9}) + key(1.5, {0.5F, 0, 11}) +
                               key(2.2, {-7, 0, 11.5F}) + key(2.4, {-7, 0, 13});
    const Story story(world, player("ann", flight), 14);
    REQUIRE_FALSE(story.events(EventType::hiding_place_opened).empty());
    CHECK(story.events(EventType::hiding_place_opened).back().player == 1);
    CHECK_FALSE(story.events(EventType::hit).empty());
}

TEST_CASE("several guards take different sides of one player, and only two strike") {
    std::string world = stealth_yard();
    for (int index = 0; index < 4; ++index)
        world += guard_at({static_cast<float>(index) - 1.5F, 0, 0}, "", "guard " + std::to_string(index));
    const Story story(world, player("ann", key(0, {0, 0, 12}, 0)), 12);
    std::set<AgentId> strikers;
    for (const Happening& hit : story.events(EventType::hit)) strikers.insert(hit.agent);
    CHECK(strikers.size() == 2);
    std::vector<float> sides_deg;
    for (int index = 0; index < 4; ++index) {
        const auto& guard = story["guard " + std::to_string(index)];
        CHECK(glm::distance(guard.at(12).position(), Vec3{0, 0, 12}) < 3);
        CHECK_FALSE(guard.states().contains(returning));
        sides_deg.push_back(yaw_of(guard.at(12).position() - Vec3{0, 0, 12}));
    }
    std::ranges::sort(sides_deg);
    sides_deg.push_back(sides_deg.front() + 360);
    for (std::size_t side = 1; side < sides_deg.size(); ++side) CHECK(sides_deg[side] - sides_deg[side - 1] < 170);
}

TEST_CASE("a guard opens the hiding place that he is shot from or hears a noise in, whatever else he hears") {
    const std::string world =
        stealth_yard() + guard_at({0, 0, 0}) +
        "[[hiding_place]]\nname = 'box'\nmin = [-0.5, 0, 10]\nmax = [0.5, 2, 11]\nfront = [0, 0, 9.4]\n";
    std::string provocation = action(1, "noise", "position = [0, 1, 10.5]");
    if (GENERATE(false, true)) {
        provocation.clear();
        for (int shot = 2; shot < 12; ++shot)
            provocation += action(shot / 2.0, "damage_agent", "agent = 'guard'\namount = 1\nplayer = 'ann'");
    }
    const Story story(
        world, player("ann", key(0, {0, 0, 10.5F}, 180)) + provocation + action(2, "noise", "position = [9, 0, 0]"), 7);
    CHECK(story.events(EventType::hiding_place_opened).at(0).player == 1);
    CHECK(!story.events(EventType::hit).empty());
}

TEST_CASE("a search opens the hiding place at whose front it began") {
    const Story story(
        stealth_yard() + guard_at({0, 0, 0}) + guard_at({0, 0, 9.4F}, "", "victim") +
            "[[hiding_place]]\nname = 'box'\nmin = [-0.5, 0, 10]\nmax = [0.5, 2, 11]\nfront = [0, 0, 9.4]\n",
        action(1, "damage_agent", "agent = 'victim'\namount = 100"), 9);
    CHECK(story.events(EventType::hiding_place_opened).size() == 1);
}

TEST_CASE("a guard who is called from far off gets there before he gives up") {
    const Story story("edition = 2\narchetype.guard = { radio = 'a', leash_m = 200 }\n" + ground(60) +
                          guard_at({50, 0, 0}) + guard_at({50, 0, 5}, "", "victim") + guard_at({-50, 0, 0}, "", "far"),
                      action(1, "damage_agent", "agent = 'victim'\namount = 100"), 40);
    CHECK(story["far"].nearest_to({50, 0, 5}) < 12);
    CHECK(story["far"].first(returning) < 40);
}

}  // namespace
}  // namespace stockstill::test
