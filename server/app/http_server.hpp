// Serves the read-only pages from threads of its own.
// It is on Asio because cpp-httplib's server gives each caller a thread, for as long as the caller cares to trickle
// bytes: a handful of them would fail the health check and hold up a shutdown.
#pragma once

#include <chrono>
#include <memory>

#include "protocol/base/result.hpp"
#include "protocol/netcode/address.hpp"
#include "server/app/http_message.hpp"

namespace stockstill::app {

class HttpServer {
public:
    static constexpr std::size_t max_head_bytes = 16'384;
    /// One more than this ends the oldest, so idle callers cannot lock out a health check.
    static constexpr std::size_t max_connections = 64;
    static constexpr std::chrono::seconds longest_exchange{10};

    static Result<std::unique_ptr<HttpServer>> start(const netcode::Address& address, HttpRoutes routes);
    /// Waits for running handlers, and for no caller.
    virtual ~HttpServer() = default;

    /// As bound, so never port 0.
    virtual netcode::Address address() const = 0;
};

}  // namespace stockstill::app
