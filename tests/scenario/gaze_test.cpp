// Eye contact and body turns. He starts at the origin, facing +Z.
#include "tests/support/scenes/printing.hpp"
#include "tests/support/scenes/story.hpp"

namespace stockstill::test {
namespace {

std::string stage() {
    return ground() + stalker_at({0, 0, 0});
}

std::string staring_from(float bearing_deg, float distance_m, double t = 0) {
    return key(t, facing(bearing_deg) * distance_m, bearing_deg + 180);
}

TEST_CASE("he looks at the nearest watcher, and changes only for one 0.5 m nearer") {
    const std::string creeping =
        staring_from(-30, 12) + staring_from(-30, 7.6F, 2) + staring_from(-30, 7.6F, 3) + staring_from(-30, 7.4F, 3.2);
    const Story story(stage(), player("ann", staring_from(20, 8)) + player("bob", creeping), 5);
    const auto& stalker = story["stalker"];
    CHECK(stalker.at(3).watchers == std::vector<PlayerId>{1, 2});
    CHECK(stalker.at(3).status.look_at == 1);
    CHECK(stalker.at(3).posture.head_yaw_deg == Approx(20).margin(0.1));
    CHECK(stalker.at(3).posture.head_pitch_deg == Approx(pitch_of({8, 1.6F - 2.35F, 0})).margin(0.1));
    CHECK(stalker.at(5).status.look_at == 2);
    CHECK(glm::distance(stalker.at(5).posture.look_point, facing(-30) * 7.4F + up * 1.6F) < 0.01);
}

TEST_CASE("his neck moves smoothly, within 80 degrees of yaw and 60 of pitch") {
    const std::string overhead = key(0, {1.2F, 9, -0.6F}, 0, "pitch_deg = -88");
    const Story story(stage(), player("ann", overhead), 2, {"archetype.stalker.turn_threshold_deg=112"});
    const auto& moments = story["stalker"].moments;
    float widest_deg = 0;
    for (std::size_t tick = 1; tick < moments.size(); ++tick) {
        REQUIRE(std::abs(moments[tick].posture.head_yaw_deg - moments[tick - 1].posture.head_yaw_deg) < 10);
        widest_deg = std::max(widest_deg, moments[tick].posture.head_yaw_deg);
    }
    CHECK(widest_deg <= 80);
    CHECK(widest_deg > 60);
    CHECK(moments.back().posture.head_pitch_deg == 60);
}

TEST_CASE("past 55 degrees he turns to face the watcher, with one of six clips") {
    using enum TurnClip;
    const auto [bearing_deg, clip, seconds] = GENERATE(table<float, TurnClip, double>({{56, left_90, 0.6},
                                                                                       {-112, right_90, 0.6},
                                                                                       {113, left_135, 0.8},
                                                                                       {-157, right_135, 0.8},
                                                                                       {158, left_180, 1},
                                                                                       {-179, right_180, 1}}));
    const Story story(stage(), player("ann", staring_from(bearing_deg, 6)), 2.5);
    const auto turns = story.events(EventType::turn);
    REQUIRE(turns.size() == 1);
    CHECK(turns[0].clip == clip);
    CHECK(turns[0].amount == Approx(bearing_deg).margin(0.01));
    const auto& stalker = story["stalker"];
    CHECK(stalker.at(turns[0].t + seconds / 2).motion.yaw_deg == Approx(bearing_deg / 2).margin(0.01));
    CHECK(stalker.at(turns[0].t + seconds / 2).status.turn == Turn{clip, turns[0].tick, 0, turns[0].amount});
    CHECK(stalker.at(turns[0].t + seconds).motion.yaw_deg == Approx(bearing_deg).margin(0.01));
    CHECK(stalker.travel() == 0);
    CHECK(Story(stage(), player("ann", staring_from(54, 6)), 1).events(EventType::turn).empty());
}

TEST_CASE("a turn in progress is not restarted, and turns start on the quarter second") {
    std::string circling;
    for (int step = 0; step <= 48; ++step) circling += staring_from(15.0F * static_cast<float>(step), 3, step / 12.0);
    const auto turns = Story(stage(), player("ann", circling), 4).events(EventType::turn);
    REQUIRE(turns.size() >= 3);
    for (std::size_t index = 1; index < turns.size(); ++index) {
        CHECK(turns[index].t - turns[index - 1].t >= 0.6);
        CHECK(std::remainder(turns[index].t - turns[0].t, 0.25) == Approx(0).margin(0.034));
    }
}

}  // namespace
}  // namespace stockstill::test
