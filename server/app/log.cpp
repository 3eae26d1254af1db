#include "server/app/log.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "server/app/clocks.hpp"

namespace stockstill::app {
namespace {

constexpr std::size_t max_field_bytes = 4096;

/// Not through stdio, whose lock a blocked write would hold while the program tries to exit.
void write_to_standard_error(std::string_view text) {
    while (!text.empty()) {
        const auto written = ::write(STDERR_FILENO, text.data(), text.size());
        if (written < 0 && errno != EINTR) return;
        if (written > 0) text.remove_prefix(written);
    }
}

/// A JSON string in plain ASCII, so that no control character or direction mark reaches a terminal.
std::string in_quotes(std::string_view text) {
    return nlohmann::json(text.substr(0, max_field_bytes))
        .dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

bool needs_quotes(std::string_view text) {
    const auto is_plain = [](char letter) { return letter > ' ' && letter <= '~' && letter != '"' && letter != '='; };
    return text.empty() || text.size() > max_field_bytes || !std::ranges::all_of(text, is_plain);
}

std::string timestamp() {
    using namespace std::chrono;
    const auto now = system_clock::now();
    const auto whole = floor<seconds>(now);
    return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(system_clock::to_time_t(whole)),
                       duration_cast<milliseconds>(now - whole).count());
}

std::string format_line(LogFormat format, LogLevel level, std::string_view message,
                        const std::vector<LogField>& fields) {
    const bool json = format == LogFormat::json;
    std::string line = json ? fmt::format(R"({{"time":"{}","level":"{}","message":{})", timestamp(), name_of(level),
                                          in_quotes(message))
                            : fmt::format("{} {:7} {}", timestamp(), name_of(level), message);
    for (const LogField& field : fields) {
        const bool bare = json ? field.is_number : !needs_quotes(field.value);
        line += json ? fmt::format(",\"{}\":", field.name) : fmt::format(" {}=", field.name);
        line += bare ? field.value : in_quotes(field.value);
    }
    return line + (json ? "}\n" : "\n");
}

}  // namespace

LogField::LogField(std::string_view field_name, double number)
    : name(field_name), value(fmt::format("{:.6g}", number)), is_number(std::isfinite(number)) {}

/// The writing thread shares this, since a reader that never reads keeps that thread alive past its log.
struct Log::Shared {
    struct Allowance {
        double lines = burst_lines;
        double topped_up_s = 0;
        std::uint64_t left_out = 0;
    };

    void write_until_closed() {
        std::unique_lock lock(mutex);
        for (;;) {
            changed.wait(lock, [this] { return closed || !backlog.empty(); });
            if (backlog.empty()) return;
            const std::string lines = std::exchange(backlog, {});
            writing = true;
            lock.unlock();
            config.output(lines);
            lock.lock();
            writing = false;
            changed.notify_all();
        }
    }

    LogConfig config;
    std::mutex mutex;
    std::condition_variable changed;
    std::string backlog;
    std::map<std::string_view, Allowance> allowances;
    std::uint64_t dropped = 0;
    bool writing = false;
    bool closed = false;
};

Log::Log(LogConfig config) : shared_(std::make_shared<Shared>()) {
    if (!config.output) config.output = write_to_standard_error;
    shared_->config = std::move(config);
    std::thread([shared = shared_] { shared->write_until_closed(); }).detach();
}

Log::~Log() {
    flush();
    const std::lock_guard lock(shared_->mutex);
    shared_->closed = true;
    shared_->backlog.clear();
    shared_->changed.notify_all();
}

void Log::write(LogLevel level, const char* message, LogFields fields) {
    if (level < shared_->config.level) return;
    const std::lock_guard lock(shared_->mutex);
    Shared::Allowance& allowance = shared_->allowances[message];
    const double now_s = steady_now_s();
    allowance.lines = std::min(burst_lines, allowance.lines + (now_s - allowance.topped_up_s) * lines_per_second);
    allowance.topped_up_s = now_s;
    if (allowance.lines < 1 || shared_->backlog.size() >= max_backlog_bytes) {
        ++allowance.left_out;
        ++shared_->dropped;
        return;
    }
    allowance.lines -= 1;
    std::vector<LogField> all(fields);
    if (allowance.left_out > 0) all.emplace_back("left_out", std::exchange(allowance.left_out, 0));
    shared_->backlog += format_line(shared_->config.format, level, message, all);
    shared_->changed.notify_all();
}

bool Log::flush() {
    std::unique_lock lock(shared_->mutex);
    return shared_->changed.wait_for(lock, std::chrono::milliseconds(250),
                                     [this] { return shared_->backlog.empty() && !shared_->writing; });
}

std::uint64_t Log::dropped_lines() const {
    const std::lock_guard lock(shared_->mutex);
    return shared_->dropped;
}

}  // namespace stockstill::app
