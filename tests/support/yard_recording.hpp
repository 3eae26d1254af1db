// Records the yard.
#pragma once

#include <functional>

#include "server/recording/contents.hpp"
#include "server/recording/recorder.hpp"
#include "server/view/capture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/yard.hpp"

namespace stockstill::test {

/// Ann watches the stalker except from tick 31 to 45. A noise comes on tick 10, and the gate opens on tick 20.
inline void act_out(Yard& yard) {
    const Tick tick = yard.world.tick + 1;
    yard.ann_yaw_deg = tick > 30 && tick <= 45 ? 0 : 180;
    std::vector<Command> commands;
    if (tick == 10) commands.push_back({.kind = CommandKind::noise, .position = {-8, 0, -9}, .amount = 1});
    if (tick == 20) commands.push_back({.kind = CommandKind::set_door, .door = 0, .door_state = DoorState::open});
    yard.step(commands);
}

/// Returns what ought to be in the file.
inline std::vector<recording::Moment> record_yard(const std::string& path, int ticks,
                                                  const std::function<void(Yard&)>& play = act_out) {
    Yard yard;
    auto recorder = recording::Recorder::start(path, yard.world, {.names = yard.names, .may_wait = true});
    REQUIRE(recorder);
    std::vector<recording::Moment> moments;
    for (int tick = 0; tick < ticks; ++tick) {
        play(yard);
        const std::vector<view::Drawn> drawn{{"ann", {{"tall", yard.world.agents[0].position()}}}};
        (*recorder)->add(yard.world, yard.inputs, {0.001F, drawn});
        moments.push_back(
            {yard.inputs, sim::state_hash(yard.world), view::capture(yard.world, view::Detail::obstacles), drawn});
    }
    REQUIRE((*recorder)->finish());
    return moments;
}

}  // namespace stockstill::test
