// Where a character's feet are.
#pragma once

#include "Components/CapsuleComponent.h"
#include "GameFramework/Character.h"

namespace stockstill::unreal {

/// From the feet up to the actor's origin. GetSimpleCollisionHalfHeight forgets the capsule once its collision is
/// switched off, as it often is on death.
inline float CapsuleHalfHeight(const ACharacter& Character) {
    return Character.GetCapsuleComponent()->GetScaledCapsuleHalfHeight();
}

}  // namespace stockstill::unreal
