// Plain HTTP calls, to a fleet's sidecar and to a server's own health check.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "protocol/base/result.hpp"
#include "protocol/netcode/address.hpp"
#include "server/app/http_message.hpp"

namespace httplib {
class Client;
}

namespace stockstill::app {

class HttpClient {
public:
    /// `patience` is for each of connecting, writing and reading.
    HttpClient(const netcode::Address& server, std::chrono::milliseconds patience);
    ~HttpClient();

    /// An error means that no answer came; any status is an answer.
    Result<HttpResponse> call(const std::string& method, const std::string& path, const std::string& json_body = {});
    /// From another thread: makes a call that is waiting for its answer fail at once.
    void interrupt();

private:
    netcode::Address server_;
    std::unique_ptr<httplib::Client> client_;
};

}  // namespace stockstill::app
