#include "marker_tags.hpp"

#include <charconv>

namespace stockstill::unreal {

std::optional<MarkerTags> read_marker_tags(const std::vector<std::string>& tags) {
    std::vector<std::string> routes;
    std::vector<int> orders;
    for (std::string tag : tags) {
        tag.erase(tag.find_last_not_of(" \t") + 1);
        tag.erase(0, tag.find_first_not_of(" \t"));
        if (tag.empty() || tag == "None") continue;

        int order = 0;
        const char* const end = tag.data() + tag.size();
        if (const auto read = std::from_chars(tag.data(), end, order); read.ec == std::errc() && read.ptr == end) {
            orders.push_back(order);
        } else {
            routes.push_back(tag);
        }
    }
    if (routes.size() != 1 || orders.size() != 1) return std::nullopt;
    return MarkerTags{routes.front(), orders.front()};
}

}  // namespace stockstill::unreal
