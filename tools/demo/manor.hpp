// The built-in level: the text of manor.toml, as it was when the program was built.
#pragma once

#include <string_view>

#include "protocol/base/math.hpp"

namespace stockstill::demo {

std::string_view manor_text();

/// A clear spot on the terrace, before the front doorway.
constexpr Vec3 manor_start{0, 0, 18};

}  // namespace stockstill::demo
