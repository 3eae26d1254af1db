// Values written so that both TOML and JSON read them back, whatever the user's locale.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stockstill::unreal {

/// With digits enough to give a float back exactly.
std::string number_literal(double number);
/// Takes UTF-8.
std::string text_literal(std::string_view text);
std::string list_literal(const std::vector<std::string>& items);

}  // namespace stockstill::unreal
