#include "server/app/http_message.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/format.h>

#include "protocol/netcode/address.hpp"

namespace stockstill::app {
namespace {

/// Removes and returns all before the separator; the separator goes too.
std::string_view take_until(std::string_view& text, std::string_view separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), taken.size() + separator.size()));
    return taken;
}

std::string decode_query_part(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char escaped = 0;
        const char* digits = text.data() + at + 1;
        if (text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
            decoded += static_cast<char>(escaped);
            at += 2;
        } else {
            decoded += text[at] == '+' ? ' ' : text[at];
        }
    }
    return decoded;
}

std::string find_host(std::string_view header_lines) {
    while (!header_lines.empty()) {
        std::string line(take_until(header_lines, "\r\n"));
        std::ranges::transform(line, line.begin(), [](unsigned char letter) { return std::tolower(letter); });
        std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t'; });
        if (!line.starts_with("host:")) continue;
        line.erase(0, line.find(':') + 1);
        return line.ends_with(']') ? line : line.substr(0, line.rfind(':'));
    }
    return {};
}

bool is_local_name(const std::string& host) {
    return host.empty() || host.ends_with(".localhost") || netcode::parse_address(host + ":0");
}

HttpResponse route(const HttpRequest& request, const HttpRoutes& routes, bool local_hosts_only) {
    if (request.method != "GET" && request.method != "HEAD") {
        return {.status = 405, .body = "these pages are read-only\n", .headers = {{"Allow", "GET, HEAD"}}};
    }
    if (local_hosts_only && !is_local_name(request.host)) return {403, "call this server localhost, or by number\n"};
    const auto found = routes.find(request.path);
    if (found == routes.end()) return {404, "no such page\n"};
    try {
        return found->second(request);
    } catch (const std::exception&) {
        return {500, "the page failed\n"};
    }
}

std::string_view reason_phrase(int status) {
    switch (status) {
        case 200: return "OK";
        case 400: return "Bad Request";
        case 403: return "Forbidden";
        case 404: return "Not Found";
        case 405: return "Method Not Allowed";
        case 500: return "Internal Server Error";
        case 503: return "Service Unavailable";
        default: return "";
    }
}

}  // namespace

std::optional<HttpRequest> parse_http_request(std::string_view head) {
    std::string_view line = take_until(head, "\r\n");
    const std::string_view method = take_until(line, " ");
    std::string_view target = take_until(line, " ");
    if (!target.starts_with('/') || (line != "HTTP/1.1" && line != "HTTP/1.0")) return std::nullopt;

    HttpRequest request{
        .method = std::string(method), .path = std::string(take_until(target, "?")), .host = find_host(head)};
    while (!target.empty()) {
        std::string_view pair = take_until(target, "&");
        const std::string name = decode_query_part(take_until(pair, "="));
        request.query[name] = decode_query_part(pair);
    }
    return request;
}

std::string answer_http(std::string_view head, const HttpRoutes& routes, bool local_hosts_only) {
    const std::optional<HttpRequest> request = parse_http_request(head);
    const HttpResponse response = request ? route(*request, routes, local_hosts_only) : HttpResponse{400, "not HTTP\n"};
    std::string reply = fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: close\r\n"
        "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n",
        response.status, reason_phrase(response.status), response.content_type, response.body.size());
    for (const auto& [name, value] : response.headers) reply += fmt::format("{}: {}\r\n", name, value);
    reply += "\r\n";
    if (!request || request->method != "HEAD") reply += response.body;
    return reply;
}

}  // namespace stockstill::app
