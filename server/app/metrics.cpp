#include "server/app/metrics.hpp"

#include <ctime>
#include <limits>
#include <vector>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "server/app/process_memory.hpp"

namespace stockstill::app {
namespace {

using prometheus::MetricType;

/// Built anew for each scrape, so the tick thread never touches the library or its locks.
class MetricsPage {
public:
    MetricsPage& counter(const char* name, const char* help) { return begin(name, help, MetricType::Counter); }
    MetricsPage& gauge(const char* name, const char* help) { return begin(name, help, MetricType::Gauge); }
    MetricsPage& histogram(const char* name, const char* help) { return begin(name, help, MetricType::Histogram); }

    template <typename Number>
    MetricsPage& value(Number number, std::string_view label = {}, std::string_view label_value = {}) {
        prometheus::ClientMetric& metric = add_series(label, label_value);
        metric.counter.value = metric.gauge.value = static_cast<double>(number);
        return *this;
    }

    MetricsPage& value(const DurationHistogram& durations, std::string_view label = {},
                       std::string_view label_value = {}) {
        prometheus::ClientMetric::Histogram& histogram = add_series(label, label_value).histogram;
        histogram.sample_sum = durations.total_s();
        const auto& bounds_s = DurationHistogram::bounds_s;
        for (std::size_t index = 0; index <= bounds_s.size(); ++index) {
            histogram.sample_count += durations.counts()[index];
            const double bound_s = index < bounds_s.size() ? bounds_s[index] : std::numeric_limits<double>::infinity();
            histogram.bucket.push_back({histogram.sample_count, bound_s});
        }
        return *this;
    }

    template <typename Enum, typename Value>
    MetricsPage& by(std::string_view label, const std::array<Value, count_of<Enum>>& values) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            const std::string_view name = EnumNames<Enum>::names[index];
            if (name != "unknown") value(values[index], label, name);
        }
        return *this;
    }

    std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

private:
    MetricsPage& begin(const char* name, const char* help, MetricType type) {
        families_.push_back({name, help, type});
        return *this;
    }

    prometheus::ClientMetric& add_series(std::string_view label, std::string_view label_value) {
        prometheus::ClientMetric& metric = families_.back().metric.emplace_back();
        if (!label.empty()) metric.label.push_back({std::string(label), std::string(label_value)});
        return metric;
    }

    std::vector<prometheus::MetricFamily> families_;
};

void add_ticks(MetricsPage& page, const TickTimes& times) {
    page.histogram("stockstill_tick_duration_seconds", "Time to run a tick and send its snapshots.").value(times.tick);
    page.histogram("stockstill_stage_duration_seconds", "Time in each stage of a tick, and in receiving before it.")
        .value(times.receive, "stage", "receive")
        .by<Stage>("stage", times.stages);
    page.counter("stockstill_tick_overruns_total", "Ticks that, with their receiving, took longer than their period.")
        .value(times.overruns);
    page.counter("stockstill_dropped_time_seconds_total", "Time left unsimulated after stalls.").value(times.dropped_s);
}

void add_traffic(MetricsPage& page, const Readings& readings) {
    const netcode::Counters& network = readings.network;
    page.gauge("stockstill_connections", "Open connections.").by<Role>("role", readings.connections);
    page.counter("stockstill_connections_opened_total", "Completed handshakes.").value(network.connects);
    page.counter("stockstill_connections_closed_total", "Connections that have ended.")
        .value(network.disconnects, "reason", "disconnected")
        .value(network.timeouts, "reason", "timed_out");
    page.counter("stockstill_connection_refusals_total", "Handshake packets that were refused.")
        .by<ConnectRefusal>("reason", network.refusals);
    page.counter("stockstill_received_bytes_total", "UDP payload received.").value(network.bytes_received);
    page.counter("stockstill_sent_bytes_total", "UDP payload sent.").value(network.bytes_sent);
    page.counter("stockstill_received_datagrams_total", "Datagrams received.").value(network.datagrams_received);
    page.counter("stockstill_sent_datagrams_total", "Datagrams sent.").value(network.datagrams_sent);
    page.counter("stockstill_send_failures_total", "Datagrams that the system would not send.")
        .value(readings.socket.send_failures);
    page.counter("stockstill_datagram_drops_total", "Datagrams that were ignored or lost on arrival.")
        .by<DatagramDrop>("reason", network.drops)
        .value(readings.socket.overflows, "reason", "buffer_full");
    page.counter("stockstill_message_drops_total", "Authentic messages, or parts of them, that were ignored.")
        .by<MessageDrop>("reason", readings.match.drops);
    page.counter("stockstill_commands_total", "Commands answered.").by<Outcome>("outcome", readings.match.answers);
    page.counter("stockstill_snapshots_total", "Snapshots sent.").value(readings.match.snapshots);
    page.counter("stockstill_agent_updates_total", "Agent updates sent.").value(readings.match.agent_updates);
}

void add_world(MetricsPage& page, const Readings& readings) {
    const sim::Counters& sim = readings.sim;
    page.gauge("stockstill_agents", "Agents in the world.").by<AgentState>("state", readings.agents);
    page.gauge("stockstill_players", "Players present, a host's among them.").value(readings.players);
    page.counter("stockstill_rays_total", "Lines tested against the level.").value(sim.rays);
    page.counter("stockstill_paths_total", "Paths planned.").value(sim.paths);
    page.counter("stockstill_rewinds_total", "Stalkers put back to where a player caught them.").value(sim.rewinds);
    page.counter("stockstill_forbidden_blows_total", "Blows that a late view took back.").value(sim.blows_forbidden);
    page.counter("stockstill_agents_stuck_total", "Times that an agent was stuck.").value(sim.times_stuck);
    page.counter("stockstill_corrections_total", "Players' claims that were past a limit.")
        .by<Correction>("limit", sim.corrections);
    page.counter("stockstill_holds_total", "Held poses that clients claimed.").by<HoldVerdict>("verdict", sim.holds);
}

}  // namespace

std::string metrics_text(const Readings& readings, std::uint64_t dropped_log_lines) {
    MetricsPage page;
    add_ticks(page, readings.times);
    add_traffic(page, readings);
    add_world(page, readings);
    page.counter("stockstill_dropped_log_lines_total", "Log lines left out.").value(dropped_log_lines);
    page.counter("process_cpu_seconds_total", "User and system CPU time.")
        .value(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    if (const auto bytes = resident_memory_bytes()) {
        page.gauge("process_resident_memory_bytes", "Resident memory.").value(*bytes);
    }
    return page.text();
}

}  // namespace stockstill::app
