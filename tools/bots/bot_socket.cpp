// POSIX calls rather than Asio, which does not give a datagram's time stamp.
#include "tools/bots/bot_socket.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

namespace stockstill::bots {
namespace {

using Family = netcode::Address::Family;

int connect_to(int descriptor, const netcode::Address& server) {
    if (server.family == Family::ipv6) {
        sockaddr_in6 address{};
        address.sin6_family = AF_INET6;
        address.sin6_port = htons(server.port);
        std::memcpy(&address.sin6_addr, server.bytes.data(), sizeof address.sin6_addr);
        return connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address);
    }
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(server.port);
    std::memcpy(&address.sin_addr, server.bytes.data(), sizeof address.sin_addr);
    return connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

double waited_s_of(msghdr& header) {
    const cmsghdr* control = CMSG_FIRSTHDR(&header);
    if (control == nullptr || control->cmsg_level != SOL_SOCKET || control->cmsg_type != SCM_TIMESTAMP) return 0;
    timeval arrived{};
    std::memcpy(&arrived, CMSG_DATA(control), sizeof arrived);
    timeval now{};
    gettimeofday(&now, nullptr);
    const auto waited_us = (now.tv_sec - arrived.tv_sec) * 1'000'000 + (now.tv_usec - arrived.tv_usec);
    return std::max(static_cast<double>(waited_us) * 1e-6, 0.0);
}

/// The host's address in digits, as parse_address reads it.
Result<std::string> look_up(const std::string& host) {
    int status = 0;
    for (const int family : {AF_INET, AF_INET6}) {
        addrinfo wanted{};
        wanted.ai_family = family;
        wanted.ai_socktype = SOCK_DGRAM;
        addrinfo* found = nullptr;
        status = getaddrinfo(host.c_str(), nullptr, &wanted, &found);
        if (status != 0) continue;
        std::array<char, NI_MAXHOST> digits{};
        getnameinfo(found->ai_addr, found->ai_addrlen, digits.data(), digits.size(), nullptr, 0, NI_NUMERICHOST);
        freeaddrinfo(found);
        return family == AF_INET ? std::string(digits.data()) : fmt::format("[{}]", digits.data());
    }
    return Error{fmt::format("cannot find the host \"{}\": {}", host, gai_strerror(status))};
}

}  // namespace

BotSocket::~BotSocket() {
    if (descriptor_ >= 0) close(descriptor_);
}

Result<> BotSocket::open(const netcode::Address& server) {
    const int on = 1;
    descriptor_ = socket(server.family == Family::ipv6 ? AF_INET6 : AF_INET, SOCK_DGRAM, 0);
    if (descriptor_ < 0 || setsockopt(descriptor_, SOL_SOCKET, SO_TIMESTAMP, &on, sizeof on) != 0 ||
        connect_to(descriptor_, server) != 0) {
        const std::string cause = std::generic_category().message(errno);
        return Error{fmt::format("cannot open a socket to {}: {}", to_string(server), cause)};
    }
    return Done{};
}

bool BotSocket::send(ByteView datagram) {
    if (::send(descriptor_, datagram.data(), datagram.size(), MSG_DONTWAIT) >= 0) return true;
    was_refused_ = was_refused_ || errno == ECONNREFUSED;
    return errno == ECONNREFUSED;
}

std::optional<BotSocket::Datagram> BotSocket::receive() {
    iovec content{buffer_.data(), buffer_.size()};
    alignas(cmsghdr) std::array<std::uint8_t, CMSG_SPACE(sizeof(timeval))> control{};
    msghdr header{};
    header.msg_iov = &content;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
    const ssize_t size = recvmsg(descriptor_, &header, MSG_DONTWAIT);
    if (size >= 0) return Datagram{ByteView(buffer_).first(size), waited_s_of(header)};
    if (errno != ECONNREFUSED) return std::nullopt;
    // The server's last words may be queued behind the refusal.
    was_refused_ = true;
    return Datagram{};
}

Result<> make_room_for_sockets(std::size_t count) {
    constexpr rlim_t other_files = 64;
    const rlim_t needed = count + other_files;
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) return Done{};
    limit.rlim_cur = needed;
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0) return Done{};
    return Error{
        fmt::format("{} bots need {} open files, and this process may have only {}. Raise the hard limit "
                    "(ulimit -Hn), or share the bots among several processes",
                    count, needed, limit.rlim_max)};
}

Result<netcode::Address> resolve_server(const std::string& text) {
    Result<netcode::Address> address = netcode::parse_address(text);
    const std::size_t colon = text.find(':');
    const std::string host = text.substr(0, colon);
    const bool is_name = colon != std::string::npos && colon == text.rfind(':') &&
                         host.find_first_not_of("0123456789.[]") != std::string::npos;
    if (address || !is_name) return address;
    const Result<std::string> digits = look_up(host);
    if (!digits) return digits.error();
    return netcode::parse_address(*digits + text.substr(colon));
}

}  // namespace stockstill::bots
