#include "server/app/stop_signal.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace stockstill::app {
namespace {

std::atomic<bool> signalled = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may touch nothing else");

}  // namespace

void catch_stop_signals() {
    for (const int number : {SIGTERM, SIGINT}) std::signal(number, [](int) { signalled = true; });
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN);
#endif
}

bool stop_signalled() {
    return signalled;
}

}  // namespace stockstill::app
