// Holds the product to what was released. docs/compatibility.md has the promise.
#pragma once

#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"

namespace stockstill::test {

/// One to a line, such as "serve --listen".
using Facts = std::set<std::string>;

inline std::string released(const std::string& name) {
    return STOCKSTILL_RELEASED "/" + name;
}

inline std::vector<std::string> lines_of(std::istream&& text) {
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return lines;
}

inline void check_still_true(const std::vector<std::string>& then, const Facts& now) {
    REQUIRE_FALSE(then.empty());
    for (const std::string& fact : then) {
        INFO("released, and no longer so: " << fact);
        CHECK(now.contains(fact));
    }
}

/// More facts than the released list has are fine. They are all left in the build folder, for the next release to keep.
inline void check_against_list(const std::string& name, const Facts& now) {
    std::ofstream found(STOCKSTILL_FOUND "/" + name);
    for (const std::string& fact : now) found << fact << '\n';
    check_still_true(lines_of(std::ifstream(released(name))), now);
}

}  // namespace stockstill::test
