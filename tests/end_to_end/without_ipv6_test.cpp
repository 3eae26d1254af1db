// `serve` on a host whose kernel has no IPv6.
#include <array>
#include <cerrno>
#include <cstddef>
#include <future>

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>

#include "tests/end_to_end/stage.hpp"
#include "tests/support/catch.hpp"

namespace stockstill::test {
namespace {

/// Makes `socket` fail as such a kernel does, for the calling thread and the processes that it starts. It is for good.
void give_up_ipv6() {
    std::array<sock_filter, 6> steps{{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET6, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EAFNOSUPPORT),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    }};
    const sock_fprog filter{.len = steps.size(), .filter = steps.data()};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
        throw std::runtime_error("this system has no seccomp filters");
    }
}

template <typename Action>
auto without_ipv6(Action action) {
    const auto on_its_own_thread = [&] {
        give_up_ipv6();
        return action();
    };
    return std::async(std::launch::async, on_its_own_thread).get();
}

}  // namespace

TEST_CASE("without IPv6 a server on [::] falls back to IPv4, and serves bots at any of its addresses") {
    const KeyFile key;
    const auto [log, bots] = without_ipv6([&] {
        const ServerProcess server({"--key-file", key.path, "--listen", "[::]:0", "--http", "[::]:0"});
        const std::string address = "127.0.0.77:" + std::to_string(server.udp_port());
        const Finished played =
            run_program({"bots", "--server", address, "--key-file", key.path, "--count", "4", "--seconds", "1"});
        return std::pair(server.errors(), played);
    });
    CHECK_THAT(log, says("udp=0.0.0.0:") && says("http=0.0.0.0:") && says("client connected"));
    INFO(bots.errors);
    CHECK(bots.status == 0);
}

TEST_CASE("without IPv6 a server on one IPv6 address fails, and names it") {
    const Finished run = without_ipv6([] { return run_program({"serve", "--listen", "[::1]:0", "--http", "off"}); });
    CHECK(run.status == 1);
    CHECK_THAT(run.errors, says("cannot listen") && says("[::1]"));
}

}  // namespace stockstill::test
