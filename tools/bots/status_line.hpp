// Live progress on standard error: one line that is rewritten on a terminal, and a new line now and then in a log.
#pragma once

#include <string_view>

namespace stockstill::bots {

class StatusLine {
public:
    StatusLine();
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine() { clear(); }

    /// As often as you like: most calls are ignored.
    void show(std::string_view text);
    /// Before anything else is written to the terminal.
    void clear();

private:
    bool is_terminal_;
    bool is_showing_ = false;
    double shown_s_;
};

}  // namespace stockstill::bots
