// The library as it ships: its exported symbols, and its examples against the real server over UDP.
#include <fstream>
#include <sstream>

#include "protocol/netcode/key.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

using namespace stockstill;
using namespace stockstill::test;

TEST_CASE("the shared library exports the released functions, and nothing else") {
    Process listing(
        {{"--dynamic", "--defined-only", "--format=just-symbols", STOCKSTILL_LIBRARY}, {"LC_ALL=C"}, STOCKSTILL_NM});
    REQUIRE(listing.wait() == 0);
    std::ostringstream released;
    released << std::ifstream(STOCKSTILL_TEST_FOLDER "/symbols.txt").rdbuf();
    CHECK(listing.output() == released.str());
}

TEST_CASE("the example player freezes and frees the stalker") {
    const ServerProcess server({STOCKSTILL_TEST_FOLDER "/yard.toml"});
    Process example({{server.address(), "6"}, {}, STOCKSTILL_EXAMPLE_PLAYER});
    REQUIRE(example.wait() == 0);
    CHECK_THAT(example.output(), says("tall appeared"));
    CHECK_THAT(example.output(), says("tall is frozen (watched)"));
    CHECK_THAT(example.output(), says("(released)"));
    CHECK_THAT(example.output(), says("draw butler at"));
}

TEST_CASE("the example host feeds 64 players") {
    const ServerProcess server({STOCKSTILL_TEST_FOLDER "/yard.toml"});
    Process example({{server.address(), "3"}, {}, STOCKSTILL_EXAMPLE_HOST});
    REQUIRE(example.wait() == 0);
    CHECK_THAT(example.output(), says("64 players joined, among 2 agents"));
    CHECK_THAT(example.output(), says("new round: accepted"));
}

TEST_CASE("an example with the wrong key is told why nobody answers") {
    const ServerProcess server({STOCKSTILL_TEST_FOLDER "/yard.toml"});
    const std::string key = netcode::to_base64(netcode::generate_key());
    Process example({{server.address(), "3"}, {"STOCKSTILL_KEY=" + key}, STOCKSTILL_EXAMPLE_HOST});
    CHECK(example.wait() == 1);
    CHECK_THAT(example.errors(), says("with the token's key"));
}
