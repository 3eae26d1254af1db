#include "tools/inspector/visit.hpp"

#include <utility>

#include <fmt/format.h>

#include "tools/trace/json_writer.hpp"

namespace stockstill::inspector {

Visit::Visit(std::shared_ptr<const level::Level> level) : avatar_(std::move(level), client_) {}

Visit::~Visit() {
    client_.disconnect(now_s_);
    send_what_is_due(INFINITY);
}

Result<> Visit::connect(const netcode::Address& server, ByteView token, double now_s) {
    if (Result<> opened = socket_.open(server); !opened) return opened;
    server_ = server;
    now_s_ = now_s;
    client_.connect(token, now_s);
    return Done{};
}

Result<> Visit::frame(const Wishes& wishes, Vec3 landmark, double now_s) {
    outward_.faults.rtt_ms = inward_.faults.rtt_ms = wishes.lag_ms;
    while (const auto datagram = socket_.receive()) inward_.send(datagram->bytes, now_s - datagram->waited_s);
    inward_.deliver(now_s, [&](ByteView datagram, double arrival_s) {
        now_s_ = std::clamp(arrival_s, now_s_, now_s);
        client_.receive(server_, datagram, now_s_);
    });
    now_s_ = now_s;

    if (client_.connection() == Connection::connected) avatar_.act(wishes.controls, wishes.deed, landmark, now_s);
    client_.update(now_s);
    while (client_.poll_event()) continue;
    send_what_is_due(now_s);
    if (client_.connection() != Connection::disconnected) return Done{};
    return Error{fmt::format("The connection has ended: {}.", name_of(client_.disconnection()))};
}

std::string Visit::json() const {
    if (avatar_.life() == 0) return "null";
    std::string out;
    trace::JsonWriter writer(out);
    const Vitals& vitals = client_.status().vitals;
    writer.open_object().key("player").text(std::to_string(client_.welcome().player));
    writer.key("life").integer(avatar_.life()).key("position").point(avatar_.feet());
    writer.key("yaw_deg").number(avatar_.yaw_deg());
    writer.key("health").number(vitals.health).key("is_dead").boolean(vitals.is_dead);
    writer.key("round_trip_ms").number(static_cast<float>(client_.statistics().round_trip_s * 1000));
    writer.key("held").open_array();
    for (const client::DrawnAgent& agent : client_.agents()) {
        if (!agent.is_held) continue;
        writer.open_object().key("id").integer(static_cast<std::uint32_t>(agent.id));
        writer.key("position").point(agent.hints.motion.position).close_object();
    }
    writer.close_array().close_object();
    return out;
}

void Visit::send(const netcode::Peer& /*to*/, ByteView datagram) {
    outward_.send(datagram, now_s_);
}

void Visit::send_what_is_due(double now_s) {
    outward_.deliver(now_s, [this](ByteView datagram, double /*due_s*/) { socket_.send(datagram); });
}

}  // namespace stockstill::inspector
