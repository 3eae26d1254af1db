// Keeps an Agones sidecar told how the server is, over its REST API and from a thread of its own.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/netcode/address.hpp"
#include "server/app/http_client.hpp"
#include "server/app/log.hpp"
#include "server/app/mailbox.hpp"
#include "server/app/repeater.hpp"
#include "server/app/vitals.hpp"

namespace stockstill::app {

/// Every IP address of the node with every allocated port, from the answer to `GET /gameserver`.
std::vector<netcode::Address> allocated_addresses(const std::string& game_server_json);

class Agones {
public:
    Agones(std::uint16_t sidecar_port, const Vitals& vitals, Log& log);
    /// Reports Shutdown, without waiting long for a sidecar that does not answer.
    ~Agones();

    /// Once, when the sidecar has told them: the addresses that tokens for this server will name.
    std::optional<std::vector<netcode::Address>> take_addresses() { return addresses_.take(); }

private:
    std::chrono::milliseconds report();
    void learn_addresses();
    void report_players();
    void report_shutdown();
    std::optional<std::string> call(const char* method, const char* path, const std::string& json_body);

    netcode::Address sidecar_;
    const Vitals& vitals_;
    Log& log_;
    HttpClient client_;
    Mailbox<std::vector<netcode::Address>> addresses_;
    bool knows_addresses_ = false;
    bool reported_ready_ = false;
    std::optional<std::size_t> reported_players_;
    std::map<std::string, std::string> failure_by_path_;
    std::atomic<bool> stopping_ = false;
    std::optional<Repeater> repeater_;
};

}  // namespace stockstill::app
