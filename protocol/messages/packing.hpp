// An agent's per-tick hints, packed as they go on the wire. The server packs each agent once for all its clients.
#pragma once

#include "protocol/base/hints.hpp"

namespace stockstill::messages {

/// The schema's Motion, byte for byte.
struct PackedMotion {
    std::uint16_t slot = 0;
    std::uint16_t x_low = 0;
    std::uint16_t z_low = 0;
    std::uint16_t y = 0;
    std::uint16_t yaw_and_gait = 0;
    std::uint8_t xz_high = 0;
    std::uint8_t speed_dmps = 0;
    std::uint8_t heading = 0;
    std::uint8_t awareness = 0;

    bool operator==(const PackedMotion&) const = default;
};

/// The schema's Posture, byte for byte.
struct PackedPosture {
    std::uint16_t slot = 0;
    std::int16_t head_yaw_cdeg = 0;
    std::int16_t head_pitch_cdeg = 0;
    std::uint8_t lean = 0;
    std::uint8_t turn_progress = 0;
    Vec3 look_point{0};

    bool operator==(const PackedPosture&) const = default;
};

PackedMotion pack(std::uint16_t slot, const Motion& motion, const Bounds& bounds);
/// The velocity comes back level.
Motion unpack(const PackedMotion& packed, const Bounds& bounds);

PackedPosture pack(std::uint16_t slot, const Posture& posture);
Posture unpack(const PackedPosture& packed);

}  // namespace stockstill::messages
