// The two things that fairness needs from the engine: the frame's final camera, and a ray cast.
#pragma once

#include <stockstill/client.h>

#include "CoreMinimal.h"

class APlayerController;
class UWorld;

namespace stockstill::unreal {

/// Sets the pose's body and camera. False, changing nothing, while the player has no pawn or no viewport.
bool Aim(stockstill_pose& Pose, const APlayerController& Controller);

/// Whether nothing opaque lies between two points. Agents, players and glass do not count.
bool IsClear(const UWorld& World, const FVector& From, const FVector& To);

}  // namespace stockstill::unreal
