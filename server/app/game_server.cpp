#include "server/app/game_server.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace stockstill::app {
namespace {

std::vector<netcode::Address> addresses_in(const nlohmann::json& status) {
    // `address` may be a DNS name, which no token can hold; `addresses` has the node's others.
    std::vector<std::string> hosts{status.value("address", "")};
    for (const auto& entry : status.value("addresses", nlohmann::json())) hosts.push_back(entry.value("address", ""));
    std::vector<netcode::Address> addresses;
    for (const std::string& host : hosts) {
        const std::string bracketed = host.find(':') == std::string::npos ? host : '[' + host + ']';
        for (const auto& entry : status.value("ports", nlohmann::json())) {
            // As a real number, since the library casts to a whole one without asking whether it fits.
            const auto address = netcode::parse_address(fmt::format("{}:{}", bracketed, entry.value("port", -1.0)));
            if (address && std::ranges::count(addresses, *address) == 0) addresses.push_back(*address);
        }
    }
    return addresses;
}

}  // namespace

std::optional<GameServer> read_game_server(const std::string& json_text) {
    using nlohmann::json;
    try {
        const json answer = json::parse(json_text);
        const json& status = answer.at("status");
        GameServer game_server{.addresses = addresses_in(status)};
        if (status.value("state", "") == "Allocated") {
            const json::json_pointer last_allocated("/object_meta/annotations/agones.dev~1last-allocated");
            game_server.allocation = answer.value(last_allocated, "");
        }
        // Agones writes 64-bit numbers as text.
        const std::string capacity = status.value(json::json_pointer("/counters/players/capacity"), "");
        std::from_chars(capacity.data(), capacity.data() + capacity.size(), game_server.capacity);
        return game_server;
    } catch (const json::exception&) {
        return std::nullopt;
    }
}

}  // namespace stockstill::app
