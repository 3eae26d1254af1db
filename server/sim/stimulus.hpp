// Something that happened on this tick, which those near enough may sense.
#pragma once

#include "protocol/base/ids.hpp"
#include "protocol/base/math.hpp"
#include "server/space/hiding_place.hpp"

namespace stockstill::sim {

struct Stimulus {
    enum class Kind : std::uint8_t { noise, call, opening };

    Kind kind = Kind::noise;
    Vec3 position{0};
    float strength = 1;  // a noise's loudness, or the metres that a call carries
    PlayerId player = no_player;

    // Of a call or an opening.
    std::uint16_t maker_slot = 0;
    level::HidingIndex hiding_place = level::no_hiding_place;
    Vec3 about{0};    // where a caller last knew of anything
    Vec3 heading{0};  // and which way it was going
    /// A call into a crowd is heard over a few ticks, each time by those whose slots leave the remainder `turn`.
    std::uint8_t turn = 0;
    std::uint8_t turns = 1;
};

}  // namespace stockstill::sim
