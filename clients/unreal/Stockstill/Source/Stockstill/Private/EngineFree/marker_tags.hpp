// Reads a patrol marker's route and order from its actor's tags.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace stockstill::unreal {

struct MarkerTags {
    std::string route;
    int order = 0;
};

/// Nothing, unless the tags are one name and one whole number, in either order. Blank tags and "None" do not count.
std::optional<MarkerTags> read_marker_tags(const std::vector<std::string>& tags);

}  // namespace stockstill::unreal
