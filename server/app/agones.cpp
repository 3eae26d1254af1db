#include "server/app/agones.hpp"

#include <algorithm>
#include <future>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/app/clocks.hpp"

namespace stockstill::app {

using namespace std::chrono_literals;

std::vector<netcode::Address> allocated_addresses(const std::string& game_server_json) {
    using nlohmann::json;
    std::vector<netcode::Address> addresses;
    try {
        const json game_server = json::parse(game_server_json);
        const json& status = game_server.at("status");
        // `address` may be a DNS name, which no token can hold; `addresses` has the node's others.
        std::vector<std::string> hosts{status.value("address", "")};
        for (const json& entry : status.value("addresses", json::array())) hosts.push_back(entry.value("address", ""));
        for (const std::string& host : hosts) {
            const std::string bracketed = host.find(':') == std::string::npos ? host : '[' + host + ']';
            for (const json& entry : status.at("ports")) {
                const auto address = netcode::parse_address(fmt::format("{}:{}", bracketed, entry.value("port", -1)));
                if (address && std::ranges::count(addresses, *address) == 0) addresses.push_back(*address);
            }
        }
    } catch (const json::exception&) {
        return {};
    }
    return addresses;
}

Agones::Agones(std::uint16_t sidecar_port, const Vitals& vitals, Log& log)
    : sidecar_{netcode::Address::Family::ipv4, {127, 0, 0, 1}, sidecar_port},
      vitals_(vitals),
      log_(log),
      client_(sidecar_, 2s) {
    repeater_.emplace([this] { return report(); });
}

Agones::~Agones() {
    try {
        report_shutdown();
    } catch (const std::exception& error) {
        log_.warning("Agones was not told of the shutdown", {{"cause", error.what()}});
    }
}

void Agones::report_shutdown() {
    stopping_ = true;
    const auto stopped = std::async(std::launch::async, [this] { repeater_.reset(); });
    while (stopped.wait_for(10ms) != std::future_status::ready) client_.interrupt();
    const Result<HttpResponse> reply = HttpClient(sidecar_, 250ms).call("POST", "/shutdown", "{}");
    if (!reply || reply->status != 200) log_.warning("Agones was not told of the shutdown");
}

/// Whatever fails is tried again on the next round, which is how a sidecar that starts late is waited for.
std::chrono::milliseconds Agones::report() {
    if (!knows_addresses_) learn_addresses();
    if (!vitals_.is_ticking(steady_now_s())) return 250ms;
    call("POST", "/health", "{}");
    if (!reported_ready_ && call("POST", "/ready", "{}")) {
        reported_ready_ = true;
        log_.info("told Agones that the server is ready");
    }
    if (reported_ready_) report_players();
    return reported_ready_ && knows_addresses_ ? 1s : 250ms;
}

void Agones::learn_addresses() {
    const std::optional<std::string> body = call("GET", "/gameserver", "");
    std::vector<netcode::Address> addresses = allocated_addresses(body.value_or(""));
    if (addresses.empty()) return;
    knows_addresses_ = true;
    for (const auto& address : addresses) log_.info("Agones allocated an address", {{"address", to_string(address)}});
    addresses_.put(std::move(addresses));
}

void Agones::report_players() {
    const std::size_t players = vitals_.players();
    if (players == reported_players_) return;
    if (call("PATCH", "/v1beta1/counters/players", fmt::format(R"({{"count":"{}"}})", players))) {
        reported_players_ = players;
    }
}

std::optional<std::string> Agones::call(const char* method, const char* path, const std::string& json_body) {
    if (stopping_) return std::nullopt;
    const Result<HttpResponse> reply = client_.call(method, path, json_body);
    if (reply && reply->status == 200) {
        failure_by_path_.erase(path);
        return reply->body;
    }
    const std::string failure = reply ? fmt::format("{} {}", reply->status, reply->body) : reply.error().message;
    if (std::exchange(failure_by_path_[path], failure) != failure && !stopping_) {
        log_.warning("a call to Agones failed and will be repeated", {{"path", path}, {"cause", failure}});
    }
    return std::nullopt;
}

}  // namespace stockstill::app
