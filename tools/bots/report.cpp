#include "tools/bots/report.hpp"

#include <array>

#include <fmt/format.h>

#include "tools/trace/json_writer.hpp"

namespace stockstill::bots {
namespace {

struct Row {
    std::string_view key;
    std::string_view label;
    const Distribution& samples;
};

std::array<Row, 7> rows_of(const Measures& measures) {
    return {{{"connect_ms", "connect (ms)", measures.connect_ms},
             {"round_trip_ms", "round trip (ms)", measures.round_trip_ms},
             {"snapshot_hz", "snapshots (Hz)", measures.snapshot_hz},
             {"snapshot_gap_ms", "snapshot gap (ms)", measures.snapshot_gap_ms},
             {"down_kbps", "down (kbit/s)", measures.down_kbps},
             {"up_kbps", "up (kbit/s)", measures.up_kbps},
             {"slide_m", "slides seen (m)", measures.play.slides_m}}};
}

constexpr std::array reported_percents{1, 50, 90, 99};

std::string table_of(const Measures& measures) {
    std::string text = fmt::format("{:<18}", "");
    for (const int percent : reported_percents) text += fmt::format("{:>9}", fmt::format("p{}", percent));
    text += fmt::format("{:>9}{:>10}\n", "max", "samples");
    for (const Row& row : rows_of(measures)) {
        if (row.samples.count() == 0) continue;
        text += fmt::format("{:<18}", row.label);
        for (const int percent : reported_percents) text += fmt::format("{:>9.2f}", row.samples.percentile(percent));
        text += fmt::format("{:>9.2f}{:>10}\n", row.samples.max(), row.samples.count());
    }
    return text;
}

std::string describe_play(const Measures& measures) {
    const Tally& play = measures.play;
    const std::string sliding =
        measures.is_on_another_world
            ? "not judged, as the server runs another world"
            : fmt::format("seen {} times; a stalker was held in {} frames", play.slides_m.count(), play.held_frames);
    return fmt::format(
        "Play     {:.0f} m walked, {} doors, {} noises, {} shots, {} hits taken, {} deaths, {} commands refused\n"
        "Sliding  {}\n",
        play.walked_m, play.doors_used, play.noises, play.shots, play.hits_taken, play.deaths, play.commands_refused,
        sliding);
}

std::string describe_pace(const Measures& measures, const TestVerdict& verdict) {
    std::string text = fmt::format("Server   {:.1f} of {} ticks a second{}\n", measures.server_tick_hz.mean(),
                                   measures.nominal_tick_hz, verdict.is_server_behind ? ": it fell behind" : "");
    text += fmt::format("Tester   {:.0f}% of a core, {:.1f}% of frames missed, {} datagrams not sent\n",
                        100 * verdict.tester_cpu_share, 100 * verdict.missed_frame_share, measures.send_failures);
    if (!verdict.is_tester_behind) return text;
    return text +
           "\nThe tester was a bottleneck: the server had less load than was asked for, and the times above\n"
           "include the tester's own delays. Give it a core to itself, or share the bots among several processes.\n";
}

void write_percentiles(trace::JsonWriter& json, std::string_view key, const Distribution& samples) {
    json.key(key);
    if (samples.count() == 0) {
        json.null();
        return;
    }
    json.open_object();
    for (const int percent : reported_percents)
        json.key(fmt::format("p{}", percent)).number(samples.percentile(percent));
    json.key("max").number(samples.max()).key("samples").integer(samples.count()).close_object();
}

void write_play(trace::JsonWriter& json, const Tally& play) {
    json.key("play").open_object();
    json.key("walked_m").number(play.walked_m).key("doors_used").integer(play.doors_used);
    json.key("noises").integer(play.noises).key("shots").integer(play.shots);
    json.key("hits_taken").integer(play.hits_taken).key("deaths").integer(play.deaths);
    json.key("commands_refused").integer(play.commands_refused).key("held_frames").integer(play.held_frames);
    json.close_object();
}

void write_pace(trace::JsonWriter& json, const Measures& measures, const TestVerdict& verdict) {
    json.key("server").open_object();
    json.key("is_bottleneck").boolean(verdict.is_server_behind);
    json.key("tick_hz").number(measures.server_tick_hz.mean()).key("nominal_tick_hz").integer(measures.nominal_tick_hz);
    json.close_object().key("tester").open_object();
    json.key("is_bottleneck").boolean(verdict.is_tester_behind).key("cpu_share").number(verdict.tester_cpu_share);
    json.key("frames").integer(measures.frames).key("missed_frame_share").number(verdict.missed_frame_share);
    json.key("send_failures").integer(measures.send_failures);
    write_percentiles(json, "frame_late_ms", measures.frame_late_ms);
    json.close_object();
}

}  // namespace

std::string progress_line(const Measures& measures) {
    return fmt::format("{:.0f} s: {}/{} online, {} dropped, {} failed, round trip {:.0f} ms, {:.0f} snapshots/s",
                       measures.elapsed_s, measures.online, measures.bots, measures.dropped, measures.failed,
                       measures.round_trip_ms.percentile(50), measures.snapshot_hz.percentile(50));
}

std::string text_report(const Measures& measures, const TestVerdict& verdict) {
    std::string text =
        fmt::format("{} of {} bots connected ({} connections), {} dropped, {} failed; {} snapshots in {:.1f} s\n\n",
                    measures.connected, measures.bots, measures.connections, measures.dropped, measures.failed,
                    measures.snapshots, measures.elapsed_s);
    if (measures.connections > 0) {
        text += table_of(measures) + '\n' + describe_play(measures) + describe_pace(measures, verdict) + '\n';
    }
    return text + (verdict.passed() ? "Passed\n" : "Failed\n");
}

std::string json_report(const Measures& measures, const TestVerdict& verdict) {
    std::string text;
    trace::JsonWriter json(text);
    json.open_object().key("passed").boolean(verdict.passed()).key("faults").open_array();
    for (const std::string& fault : verdict.faults) json.text(fault);
    json.close_array().key("elapsed_s").number(measures.elapsed_s).key("bots").integer(measures.bots);
    json.key("connected").integer(measures.connected).key("connections").integer(measures.connections);
    json.key("dropped").integer(measures.dropped).key("failed").integer(measures.failed);
    json.key("failures").open_object();
    for (const auto& [cause, count] : measures.failures) json.key(cause).integer(count);
    json.close_object().key("snapshots").integer(measures.snapshots);
    json.key("on_another_world").boolean(measures.is_on_another_world).key("slides");
    if (measures.is_on_another_world) {
        json.null();
    } else {
        json.integer(measures.play.slides_m.count());
    }
    for (const Row& row : rows_of(measures)) write_percentiles(json, row.key, row.samples);
    write_play(json, measures.play);
    write_pace(json, measures, verdict);
    json.close_object();
    return text + '\n';
}

}  // namespace stockstill::bots
