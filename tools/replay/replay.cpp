#include "tools/replay/replay.hpp"

#include <fmt/format.h>

#include "tools/trace/trace.hpp"

namespace stockstill::replay {

Result<> write_trace(recording::Recording& recording, const std::function<Result<>(std::string_view)>& write) {
    std::string lines;
    for (std::size_t batch = 0; batch < recording.batch_count(); ++batch) {
        const auto moments = recording.moments(batch);
        if (!moments) return moments.error();
        lines.clear();
        for (const recording::Moment& moment : *moments) {
            if (moment.frame.tick >= 0) trace::write_line(lines, moment.frame, recording.start().names, moment.drawn);
        }
        if (Result<> written = write(lines); !written) return written;
    }
    return Done{};
}

std::string ending_in_words(const recording::Recording& recording) {
    if (recording.ending() == recording::Ending::finished) return "";
    return fmt::format("the recording is {} after {:.2f} s, and is read up to there",
                       recording.ending() == recording::Ending::damaged ? "damaged" : "cut short",
                       recording.seconds_at(recording.last_tick()));
}

}  // namespace stockstill::replay
