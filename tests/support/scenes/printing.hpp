// Lets a failed check show states and outcomes by name.
#pragma once

#include <ostream>
#include <set>
#include <vector>

#include "protocol/base/vocabulary.hpp"
#include "tests/support/catch.hpp"

namespace stockstill {

template <typename Enum, typename = decltype(EnumNames<Enum>::names)>
std::ostream& operator<<(std::ostream& out, Enum value) {
    return out << name_of(value);
}

namespace test {
using States = std::set<AgentState>;
using Visits = std::vector<std::int64_t>;
}  // namespace test

}  // namespace stockstill
