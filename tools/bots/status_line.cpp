#include "tools/bots/status_line.hpp"

#include <cstdio>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "server/app/clocks.hpp"

namespace stockstill::bots {

StatusLine::StatusLine() : is_terminal_(isatty(STDERR_FILENO) != 0), shown_s_(app::steady_now_s()) {}

void StatusLine::show(std::string_view text) {
    const double now_s = app::steady_now_s();
    if (now_s - shown_s_ < (is_terminal_ ? 0.25 : 5)) return;
    shown_s_ = now_s;
    clear();
    std::fputs(fmt::format("{}{}", text, is_terminal_ ? "" : "\n").c_str(), stderr);
    is_showing_ = is_terminal_;
}

void StatusLine::clear() {
    if (std::exchange(is_showing_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace stockstill::bots
