// The little of HTTP/1.1 that read-only pages need: the head of a GET comes in, and one whole reply goes out.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stockstill::app {

struct HttpRequest {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;  // decoded
    std::string host;                          // in lower case, without the port
};

struct HttpResponse {
    int status = 200;
    std::string body;
    std::string content_type = "text/plain; charset=utf-8";
    std::vector<std::pair<std::string, std::string>> headers;  // ours alone: never a client's text
};

/// Runs on one of the HTTP threads, perhaps on several at once, and never on the tick thread.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;
/// By exact path.
using HttpRoutes = std::map<std::string, HttpHandler>;

std::optional<HttpRequest> parse_http_request(std::string_view head);

/// The bytes that answer a request's head. With `local_hosts_only`, it must call the server "localhost" or by number:
/// any other name on a loopback port is a web page that has pointed its own domain there to read what it should not.
std::string answer_http(std::string_view head, const HttpRoutes& routes, bool local_hosts_only);

}  // namespace stockstill::app
