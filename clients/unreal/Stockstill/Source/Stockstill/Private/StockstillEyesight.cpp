#include "StockstillEyesight.h"

#include "CollisionQueryParams.h"
#include "Components/PrimitiveComponent.h"
#include "Engine/GameViewportClient.h"
#include "Engine/HitResult.h"
#include "Engine/LocalPlayer.h"
#include "Engine/World.h"
#include "EngineFree/lens.hpp"
#include "GameFramework/Character.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PawnMovementComponent.h"
#include "GameFramework/PlayerController.h"
#include "SceneView.h"
#include "StockstillCapsule.h"
#include "StockstillNative.h"
#include "StockstillSettings.h"

namespace stockstill::unreal {

bool Aim(stockstill_pose& Pose, const APlayerController& Controller) {
    const APawn* Pawn = Controller.GetPawn();
    const ULocalPlayer* Player = Controller.GetLocalPlayer();
    if (!Pawn || !Player || !Player->ViewportClient) return false;
    FSceneViewProjectionData View;
    if (!Player->GetProjectionData(Player->ViewportClient->Viewport, View)) return false;

    // In view space Y is up and Z is ahead.
    Pose.camera_position = ToNative(View.ViewOrigin);
    Pose.camera_up = ToNative(View.ViewRotationMatrix.GetColumn(1));
    Pose.camera_forward = ToNative(View.ViewRotationMatrix.GetColumn(2));
    const FMatrix& Lens = View.ProjectionMatrix;
    fit_lens(Pose, {Lens.M[0][0], Lens.M[1][1], Lens.M[2][0], Lens.M[2][1]});

    const ACharacter* Character = Cast<ACharacter>(Pawn);
    const float HalfHeight = Character ? CapsuleHalfHeight(*Character) : Pawn->GetSimpleCollisionHalfHeight();
    Pose.feet = ToNative(Pawn->GetActorLocation() - FVector(0, 0, HalfHeight));
    const UPawnMovementComponent* Movement = Pawn->GetMovementComponent();
    Pose.is_crouching = Movement && Movement->IsCrouching() ? 1 : 0;
    return true;
}

bool IsClear(const UWorld& World, const FVector& From, const FVector& To) {
    const UStockstillSettings& Settings = *GetDefault<UStockstillSettings>();
    // Simple collision, since that is what the server was given.
    FCollisionQueryParams Query(SCENE_QUERY_STAT(StockstillSight), /*bInTraceComplex=*/false);
    FCollisionResponseParams Responses;
    Responses.CollisionResponse.SetResponse(ECC_Pawn, ECR_Ignore);

    // A trace stops at its first blocking hit, so each pane of glass takes another.
    constexpr int32 MaxPanes = 16;
    for (int32 Pane = 0; Pane <= MaxPanes; ++Pane) {
        FHitResult Hit;
        if (!World.LineTraceSingleByChannel(Hit, From, To, Settings.SightChannel, Query, Responses)) return true;
        const UPrimitiveComponent* Component = Hit.GetComponent();
        if (!Component || Settings.BlocksSight(*Component)) return false;
        Query.AddIgnoredComponent(Component);
    }
    return true;  // which errs on the side of holding a stalker still
}

}  // namespace stockstill::unreal
