#include "tools/replay/replay.hpp"

#include "tests/support/program.hpp"
#include "tests/support/yard_recording.hpp"

namespace stockstill::replay {
namespace {

using test::Yard;

recording::Recording opened(const std::string& path) {
    Result<recording::Recording> recording = recording::Recording::open(path);
    REQUIRE(recording);
    return std::move(*recording);
}

std::string text_of(const Result<std::string>& result) {
    return result ? *result : "error: " + result.error().message;
}

struct Taped {
    recording::Recording record(const std::function<void(Yard&)>& play = test::act_out) const {
        test::record_yard(scratch.path() / "yard", 90, play);
        return opened(scratch.path() / "yard");
    }

    test::TemporaryFolder scratch;
};

TEST_CASE_METHOD(Taped, "a recording verifies, through a new round and a reload of the level") {
    const auto hasty = test::load_yard("walk_speed_mps = 3\n");
    recording::Recording recording = record([&](Yard& yard) {
        if (yard.world.tick == 22) sim::retune(yard.world, hasty);
        if (yard.world.tick == 60) return yard.step({{.kind = CommandKind::reset, .seed = 99}});
        test::act_out(yard);
    });
    CHECK(recording.edition_of(recording.batch_at(22)) == 0);
    CHECK(recording.edition_of(recording.batch_at(23)) == 1);
    CHECK_THAT(text_of(verify(recording)), says("verified: all 90 ticks"));
}

TEST_CASE_METHOD(Taped, "verifying names the first tick that differs, and who") {
    recording::Recording recording = record([](Yard& yard) {
        test::act_out(yard);
        if (yard.world.tick == 51) yard.world.agents[1].yaw_deg += 1;
    });
    CHECK_THAT(text_of(verify(recording)), says("error: tick 51 (1.70 s) is the first that differs. butler was"));
}

TEST_CASE_METHOD(Taped, "an explanation gives the state, its reason, each player's verdict and what led there") {
    recording::Recording recording = record();
    const std::string frozen = text_of(explain(recording, "tall", 0.5));
    CHECK_THAT(frozen, says("tall is frozen, because ann is watching him"));
    CHECK_THAT(frozen, says("ann: watching; 10.0 m away; their view is 33 ms old"));
    CHECK_THAT(frozen, says("bob: blocked by hedge"));
    CHECK_THAT(frozen, says("3: too far"));
    CHECK_THAT(frozen, !says("stalking"));

    const std::string loose = text_of(explain(recording, "tall", 1.4));
    CHECK_THAT(loose, says("tall is stalking, because nobody is watching him any more"));
    CHECK_THAT(loose, says("ann: out of view"));
    CHECK_THAT(loose, says("tall is frozen: ann looked at him"));

    const std::string curious = text_of(explain(recording, "butler", 1));
    CHECK_THAT(curious, says("butler is investigating, because he heard a noise"));
    CHECK_THAT(curious, says("heard something at (-8.00, 0.00, -9.00)"));
}

TEST_CASE_METHOD(Taped, "an explanation of nobody, or of no time, says what there is") {
    recording::Recording recording = record();
    CHECK_THAT(text_of(explain(recording, "butlr", 1)), says("did you mean \"butler\""));
    for (const double time_s : {-1.0, 3.1, 1e300, std::nan("")})
        CHECK_THAT(text_of(explain(recording, "tall", time_s)), says("runs from 0.00 to 3.00 s"));
    CHECK_THAT(text_of(explain(recording, "tall", 0)), says("(tick 1)"));
    CHECK_THAT(text_of(explain(recording, "tall", 3)), says("(tick 90)"));
}

// Never record this file again: it stands for the files that users have kept.
TEST_CASE("a recording from release 1.0 still shows what it showed") {
    recording::Recording recording = opened(STORED_RECORDING);
    CHECK(recording.ending() == recording::Ending::finished);
    CHECK(recording.start().release == "1.0.0");
    const Result<view::Scene> scene = recording.scene(0);
    REQUIRE(scene);
    CHECK(scene->routes[0].markers.size() == 2);
    CHECK(recording.level(0));

    const std::string frozen = text_of(explain(recording, "tall", 3));
    CHECK_THAT(frozen, says("tall is frozen, because ann is watching him"));
    CHECK_THAT(frozen, says("ann: watching"));
    CHECK_THAT(frozen, says(": accepted"));
    CHECK_THAT(frozen, says("bob: blocked by hedge"));
    CHECK_THAT(text_of(explain(recording, "butler", 0.5)), says("He sets off in"));
}

}  // namespace
}  // namespace stockstill::replay
