#include "server/app/http_client.hpp"

#include <httplib.h>

namespace stockstill::app {

HttpClient::HttpClient(const netcode::Address& server, std::chrono::milliseconds patience)
    : server_(server), client_(std::make_unique<httplib::Client>("http://" + to_string(server))) {
    client_->set_connection_timeout(patience);
    client_->set_write_timeout(patience);
    client_->set_read_timeout(patience);
}

HttpClient::~HttpClient() = default;

Result<HttpResponse> HttpClient::call(const std::string& method, const std::string& path,
                                      const std::string& json_body) {
    httplib::Request request;
    request.method = method;
    request.path = path;
    request.body = json_body;
    request.set_header("Host", to_string(server_));
    if (!json_body.empty()) request.set_header("Content-Type", "application/json");
    const httplib::Result reply = client_->send(request);
    if (!reply) return Error{"no answer from " + to_string(server_) + " (" + httplib::to_string(reply.error()) + ")"};
    return HttpResponse{reply->status, reply->body, reply->get_header_value("Content-Type")};
}

void HttpClient::interrupt() {
    client_->stop();
}

}  // namespace stockstill::app
