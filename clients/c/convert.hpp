// Between the C API's structs, in an engine's axes, and the client's own types. What comes in is checked here.
#pragma once

#include <stockstill/client.h>

#include "clients/core/client.hpp"
#include "protocol/base/axes.hpp"

namespace stockstill::c_api {

stockstill_vec3 point_to_c(Axes axes, Vec3 point);

PlayerPose from_c(Axes axes, const stockstill_pose& pose);
Command from_c(Axes axes, const stockstill_command& command);

stockstill_agent to_c(Axes axes, const client::DrawnAgent& agent, const client::Client& client);
stockstill_archetype to_c(Axes axes, const ArchetypeInfo& archetype);
stockstill_door to_c(Axes axes, const client::DrawnDoor& door, std::uint32_t index);
stockstill_event to_c(Axes axes, const Event& event);

}  // namespace stockstill::c_api
