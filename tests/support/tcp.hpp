// Raw TCP on loopback, for being an awkward HTTP caller or a strict HTTP server.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace stockstill::test {

class Tcp {
public:
    static Tcp connect_to(std::uint16_t port) {
        Tcp tcp;
        const sockaddr_in address = loopback(port);
        if (connect(tcp.descriptor_, as_generic(&address), sizeof address) != 0)
            throw std::runtime_error("no connection");
        return tcp;
    }

    /// Holds a free port, and refuses callers until `start_listening`.
    static Tcp reserve_port() {
        Tcp tcp;
        const sockaddr_in address = loopback(0);
        if (bind(tcp.descriptor_, as_generic(&address), sizeof address) != 0) throw std::runtime_error("no free port");
        return tcp;
    }

    Tcp(Tcp&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    ~Tcp() {
        if (descriptor_ >= 0) close(descriptor_);
    }

    std::uint16_t port() const {
        sockaddr_in address{};
        socklen_t size = sizeof address;
        getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &size);
        return ntohs(address.sin_port);
    }

    void start_listening() const { listen(descriptor_, 16); }
    Tcp accept_caller() const { return Tcp(accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC)); }

    bool is_readable(int patience_ms) const {
        pollfd readable{.fd = descriptor_, .events = POLLIN};
        return poll(&readable, 1, patience_ms) == 1 && (readable.revents & POLLIN) != 0;
    }

    void write(std::string_view text) const { send(descriptor_, text.data(), text.size(), MSG_NOSIGNAL); }

    /// Empty once the other end has hung up.
    std::string read_some() const {
        if (!is_readable(30'000)) throw std::runtime_error("the other end neither wrote nor hung up");
        std::array<char, 4096> bytes{};
        const ssize_t size = recv(descriptor_, bytes.data(), bytes.size(), 0);
        return {bytes.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
    }

    std::string read_all() const {
        std::string text;
        for (std::string more; !(more = read_some()).empty();) text += more;
        return text;
    }

private:
    explicit Tcp(int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) : descriptor_(descriptor) {}

    static sockaddr_in loopback(std::uint16_t port) {
        return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    }
    static const sockaddr* as_generic(const sockaddr_in* address) { return reinterpret_cast<const sockaddr*>(address); }

    int descriptor_;
};

/// The whole reply, head and body.
inline std::string http_get(std::uint16_t port, const std::string& path) {
    const Tcp tcp = Tcp::connect_to(port);
    tcp.write("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
    return tcp.read_all();
}

}  // namespace stockstill::test
