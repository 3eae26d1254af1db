#include "server/level/level.hpp"

#include <algorithm>

#include "server/level/files/text.hpp"

namespace stockstill::level {
namespace {

std::optional<std::size_t> place_of(const auto& items, auto is_wanted) {
    const auto found = std::ranges::find_if(items, is_wanted);
    return found != items.end() ? std::optional<std::size_t>(found - items.begin()) : std::nullopt;
}

}  // namespace

std::optional<std::size_t> Level::find_route(std::string_view route_name) const {
    route_name = trimmed(route_name);
    return place_of(routes, [&](const Route& route) { return same_ignoring_case(route.name, route_name); });
}

std::optional<std::size_t> Level::find_archetype(std::string_view archetype_name) const {
    return place_of(archetypes, [&](const Archetype& archetype) { return archetype.name == archetype_name; });
}

std::optional<DoorIndex> Level::find_door(std::string_view door_name) const {
    return place_of(doors, [&](const Door& door) { return door.name == door_name; });
}

}  // namespace stockstill::level
