#include <algorithm>
#include <fstream>
#include <iterator>
#include <limits>
#include <thread>

#include <sys/resource.h>
#include <sys/stat.h>

#include "server/recording/recording.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/temporary_folder.hpp"
#include "tests/support/yard_recording.hpp"

namespace stockstill::recording {
namespace {

namespace fs = std::filesystem;

struct Shelf {
    std::string read() const {
        std::ifstream file(path, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }
    void write(const std::string& bytes) const { std::ofstream(path, std::ios::binary) << bytes; }

    test::TemporaryFolder folder;
    std::string path = folder.path() / "match.stockstill";
};

std::vector<Moment> all_of(Recording& recording) {
    std::vector<Moment> all;
    for (std::size_t batch = 0; batch < recording.batch_count(); ++batch) {
        const auto moments = recording.moments(batch);
        REQUIRE(moments);
        all.insert(all.end(), moments->begin(), moments->end());
    }
    return all;
}

std::string refusal_of(const std::string& path) {
    const Result<Recording> opened = Recording::open(path);
    return opened ? "it opened" : opened.error().message;
}

TEST_CASE_METHOD(Shelf, "a recording gives back every tick as it was") {
    const std::vector<Moment> played = test::record_yard(path, 70);
    Result<Recording> recording = Recording::open(path);
    REQUIRE(recording);
    CHECK(recording->ending() == Ending::finished);
    CHECK(recording->start().seed == 7);
    CHECK(recording->start().names.at(test::Yard::bob) == "bob");
    CHECK(recording->first_tick() == 1);
    CHECK(recording->last_tick() == 70);
    CHECK(all_of(*recording) == played);

    const Result<Digest> digest = recording->digest(recording->batch_at(10));
    REQUIRE(digest);
    CHECK(std::ranges::count(digest->events, played[9].frame.events[0]) == 1);

    const view::Scene original = view::scene_of(*test::Yard::level());
    const Result<view::Scene> scene = recording->scene(0);
    REQUIRE(scene);
    CHECK(scene->kinds == original.kinds);
    CHECK(scene->surfaces == original.surfaces);
    CHECK(scene->geometry->vertices == original.geometry->vertices);
    CHECK(scene->doors[0].name == "gate");
    CHECK(scene->routes[0].markers[0].wait_s == 1.0F);
    CHECK_FALSE(scene->routes[0].markers[1].wait_s);
}

TEST_CASE_METHOD(Shelf, "a recording cut at any byte opens as a prefix of itself, or is refused clearly") {
    const std::vector<Moment> played = test::record_yard(path, 35);
    Tick last_tick = 35;
    int prefixes = 0;
    for (auto size = fs::file_size(path); size-- > 0;) {
        fs::resize_file(path, size);
        Result<Recording> recording = Recording::open(path);
        if (!recording) {
            REQUIRE_THAT(recording.error().message,
                         says(size == 0 ? "it is empty" : "cut short before its first tick"));
            last_tick = 0;
            continue;
        }
        REQUIRE(recording->ending() == Ending::cut_short);
        REQUIRE(recording->last_tick() <= last_tick);
        if (prefixes > 0 && recording->last_tick() == last_tick) continue;
        REQUIRE(last_tick - recording->last_tick() <= 15);
        last_tick = recording->last_tick();
        REQUIRE(all_of(*recording) == std::vector(played.begin(), played.begin() + last_tick));
        ++prefixes;
    }
    CHECK(prefixes >= 3);
}

TEST_CASE_METHOD(Shelf, "a flipped bit is always noticed, and what came before it is kept") {
    test::record_yard(path, 35);
    const std::string sound = read();
    Tick longest = 0;
    for (std::size_t at = 0; at < sound.size(); at += 7) {
        std::string spoilt = sound;
        spoilt[at] = static_cast<char>(spoilt[at] ^ 1 << at % 8);
        write(spoilt);
        const Result<Recording> recording = Recording::open(path);
        if (!recording) continue;
        REQUIRE(recording->ending() == Ending::damaged);
        longest = std::max(longest, recording->last_tick());
    }
    CHECK(longest == 35);
}

TEST_CASE_METHOD(Shelf, "what is not a recording of this release is refused with the reason") {
    CHECK_THAT(refusal_of(path), says("No such file"));
    CHECK_THAT(refusal_of(folder.path()), says("not a file"));
    write("tick_hz = 30\n");
    CHECK_THAT(refusal_of(path), says("not a Stockstill recording"));
    write(std::string(signature) + '\x09');
    CHECK_THAT(refusal_of(path), says("format version 9"));
}

TEST_CASE_METHOD(Shelf, "a kind of chunk that a later release adds is skipped") {
    const std::vector<Moment> played = test::record_yard(path, 5);
    const Result<Bytes> novelty = pack_chunk(ChunkKind{77}, 0, 0, Bytes(100, 1));
    write(read().insert(preamble_bytes, std::string(novelty->begin(), novelty->end())));
    Result<Recording> recording = Recording::open(path);
    REQUIRE(recording);
    CHECK(all_of(*recording) == played);
}

TEST_CASE_METHOD(Shelf, "recording replaces a finished recording, and destroys nothing else") {
    write("tick_hz = 30\n");
    const auto refused = Recorder::start(path, test::Yard().world);
    REQUIRE_FALSE(refused);
    CHECK_THAT(refused.error().message, says("is not a recording"));
    CHECK(read() == "tick_hz = 30\n");

    write("");
    test::record_yard(path, 40);
    test::record_yard(path, 20);
    CHECK_FALSE(fs::exists(path + ".1"));

    fs::resize_file(path, fs::file_size(path) - 1);
    test::record_yard(path, 5);
    CHECK(Recording::open(path)->last_tick() == 5);
    CHECK(Recording::open(path + ".1")->last_tick() == 20);
}

TEST_CASE_METHOD(Shelf, "the last ticks of a server that hangs reach the file") {
    test::Yard yard;
    const auto recorder = Recorder::start(path, yard.world);
    yard.step();
    (*recorder)->add(yard.world, yard.inputs, {});
    CHECK(test::eventually([&] { return static_cast<bool>(Recording::open(path)); }));
}

TEST_CASE_METHOD(Shelf, "when the file can grow no more the recording ends there, and the world goes on") {
    test::record_yard(path, 60);
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit full{fs::file_size(path), before.rlim_max};

    test::Yard yard;
    const auto recorder = Recorder::start(path, yard.world, {.may_wait = true, .max_backlog_bytes = 0});
    setrlimit(RLIMIT_FSIZE, &full);
    while (yard.world.tick < 300) {
        test::act_out(yard);
        (*recorder)->add(yard.world, yard.inputs, {});
    }
    const Result<> finished = (*recorder)->finish();
    setrlimit(RLIMIT_FSIZE, &before);

    REQUIRE_FALSE(finished);
    CHECK_THAT(finished.error().message, says("File too large"));
    const Result<Recording> recording = Recording::open(path);
    REQUIRE(recording);
    CHECK(recording->ending() == Ending::cut_short);
    CHECK(recording->last_tick() >= 45);
}

TEST_CASE_METHOD(Shelf, "a disk that stalls ends the recording and never holds up a tick") {
    REQUIRE(mkfifo(path.c_str(), 0600) == 0);
    std::ifstream pipe;
    std::thread opening([&] { pipe.open(path, std::ios::binary); });
    test::Yard yard;
    const auto recorder = Recorder::start(path, yard.world, {.max_backlog_bytes = 1 << 20});
    opening.join();

    while (!(*recorder)->failure() && yard.world.tick < 100'000) {
        yard.step();
        (*recorder)->add(yard.world, yard.inputs, {});
    }
    const std::optional<Error> failure = (*recorder)->failure();
    std::thread draining([&] { pipe.ignore(std::numeric_limits<std::streamsize>::max()); });
    CHECK_FALSE((*recorder)->finish());
    draining.join();
    REQUIRE(failure);
    CHECK_THAT(failure->message, says("cannot keep up"));
}

}  // namespace
}  // namespace stockstill::recording
