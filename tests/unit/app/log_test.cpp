#include "server/app/log.hpp"

#include <algorithm>
#include <future>
#include <limits>

#include "tests/support/catch.hpp"
#include "tests/support/eventually.hpp"

namespace stockstill::app {
namespace {

std::string logged(LogConfig config, const std::function<void(Log&)>& write) {
    const auto lines = std::make_shared<std::string>();
    config.output = [lines](std::string_view text) { *lines += text; };
    Log log(std::move(config));
    write(log);
    REQUIRE(test::eventually([&] { return log.flush(); }));
    return *lines;
}

}  // namespace

TEST_CASE("a client's text stays one value on one line") {
    const auto write = [](Log& log) {
        log.warning("seen", {{"name", "a\" b=c\n\x1b[2J\xFF{}"}, {"plain", "[::1]:7"}, {"count", 3}, {"share", 0.5}});
    };
    const std::string text = logged({}, write);
    CHECK(text.substr(text.find('Z')) ==
          R"(Z warning seen name="a\" b=c\n\u001b[2J\ufffd{}" plain=[::1]:7 count=3 share=0.5)"
          "\n");
    const std::string json = logged({.format = LogFormat::json}, write);
    CHECK(json.starts_with(R"({"time":"2)"));
    CHECK(json.substr(json.find('Z')) ==
          R"(Z","level":"warning","message":"seen",)"
          R"("name":"a\" b=c\n\u001b[2J\ufffd{}","plain":"[::1]:7","count":3,"share":0.5})"
          "\n");
}

TEST_CASE("JSON has no bare infinity") {
    const auto write = [](Log& log) { log.info("seen", {{"size", std::numeric_limits<double>::infinity()}}); };
    CHECK_THAT(logged({.format = LogFormat::json}, write), says(R"("size":"inf")"));
}

TEST_CASE("lines below the level are not written") {
    CHECK(logged({.level = LogLevel::warning}, [](Log& log) { log.info("chatter"); }).empty());
}

TEST_CASE("a flood of one line is limited, is accounted for, and does not silence another") {
    std::uint64_t dropped = 0;
    const std::string text = logged({}, [&](Log& log) {
        for (int count = 0; count < 5000; ++count) log.info("flood");
        log.error("rare");
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
        log.info("flood");
        dropped = log.dropped_lines();
    });
    CHECK(dropped > 4500);
    CHECK(std::ranges::count(text, '\n') + dropped == 5002);
    CHECK_THAT(text, says("rare") && says("flood left_out="));
}

TEST_CASE("a reader that never reads blocks neither writing nor the end of the log") {
    std::promise<void> release;
    Log log({.output = [released = release.get_future().share()](std::string_view) { released.wait(); }});
    const std::string big(4000, '\n');
    for (const char* message : {"a", "b", "c", "d", "e", "f", "g", "h"}) {
        for (int count = 0; count < Log::burst_lines; ++count) log.info(message, {{"text", big}});
    }
    CHECK(log.dropped_lines() > 0);
    CHECK_FALSE(log.flush());
}

}  // namespace stockstill::app
