// Many bots calling one server over UDP, from one thread.
#pragma once

#include <functional>
#include <vector>

#include "protocol/base/result.hpp"
#include "protocol/netcode/token.hpp"
#include "tools/bots/measures.hpp"
#include "tools/bots/parts.hpp"
#include "tools/bots/terrain.hpp"
#include "tools/simulate/link.hpp"

namespace stockstill::bots {

struct SwarmConfig {
    netcode::Address server;
    netcode::Key key = netcode::development_key();
    std::uint32_t token_lifetime_s = netcode::default_token_lifetime_s;

    std::size_t count = 1;
    /// Dealt out in turn.
    std::vector<BotPart> parts{BotPart::explorer, BotPart::starer, BotPart::runner, BotPart::fighter};
    /// The first bot's id, and the others count up from it. With none, each connection is a new player.
    PlayerId first_player = no_player;
    std::uint64_t seed = 1;
    double frame_hz = 30;
    simulate::LinkFaults link;

    double ramp_s = 0;    // over which the bots start
    double play_s = 0;    // after that; may be infinite
    double churn_hz = 0;  // bots a second that leave and come straight back
};

/// Called about ten times a second. False ends the run early.
using SwarmObserver = std::function<bool(const Measures&)>;

/// Blocks for the whole run. A bot that is dropped calls again, so that the load stays up; one that cannot get in
/// does not, and the run ends when none is left.
Result<Measures> run_swarm(const SwarmConfig& config, Terrain& terrain, const SwarmObserver& observer);

}  // namespace stockstill::bots
