// The log of arrived snapshots, against a plain set.
#include "protocol/messages/sequence_log.hpp"

#include <set>

#include "protocol/base/random.hpp"
#include "tests/support/catch.hpp"

namespace stockstill::messages {

TEST_CASE("The sequence log holds just what was put in among the newest 4096") {
    Random random(GENERATE(1, 2, 3));
    SequenceLog log;
    std::set<std::uint64_t> inserted{0};
    const auto should_have = [&](std::uint64_t sequence) {
        return sequence != 0 && inserted.contains(sequence) && *inserted.rbegin() - sequence < 4096;
    };
    const auto near_newest = [&] {
        const std::uint64_t spread = random.chance(0.9F) ? 40 : 5000;
        return std::max(log.newest() + random.below(2 * spread), spread) - spread;
    };
    for (int round = 0; round < 1500; ++round) {
        const std::uint64_t last = near_newest();
        const std::uint64_t bits = random.next() << random.below(64);
        log.insert_word(last, bits);
        for (std::uint64_t back = 0; back < std::min<std::uint64_t>(64, last); ++back) {
            if ((bits >> back & 1U) != 0) inserted.insert(last - back);
        }
        REQUIRE(log.newest() == *inserted.rbegin());

        const std::uint64_t asked = near_newest();
        REQUIRE(log.has(asked) == should_have(asked));
        if (asked > log.newest()) continue;
        std::uint64_t word = 0;
        for (std::uint64_t back = 0; back < std::min<std::uint64_t>(64, asked); ++back) {
            if (should_have(asked - back)) word |= std::uint64_t{1} << back;
        }
        REQUIRE(log.word(asked) == word);
    }
}

}  // namespace stockstill::messages
