#include "tools/bots/bot_socket.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>

namespace stockstill::bots {
namespace {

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

}  // namespace

Result<> BotSocket::open(const netcode::Address& server) {
    Result<std::unique_ptr<client::UdpSocket>> opened = client::UdpSocket::open(server);
    if (!opened) return opened.error();
    socket_ = std::move(*opened);
    descriptor_ = static_cast<int>(socket_->descriptor());
    const int on = 1;
    if (setsockopt(descriptor_, SOL_SOCKET, SO_TIMESTAMP, &on, sizeof on) == 0) return Done{};
    return Error{"cannot have datagrams stamped with their time: " + std::generic_category().message(errno)};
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
    const Result<netcode::Address> port = netcode::parse_address("127.0.0.1" + text.substr(colon));
    if (!port) return address;
    const std::optional<netcode::Address> found = client::look_up(host, port->port);
    if (!found) return Error{fmt::format("cannot find the host \"{}\"", host)};
    return *found;
}

}  // namespace stockstill::bots
