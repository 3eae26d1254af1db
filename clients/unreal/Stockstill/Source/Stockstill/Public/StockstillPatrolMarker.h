// A stop on a patrol route. Only the exporter reads it, and only the editor shows it.
#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "StockstillPatrolMarker.generated.h"

class UStaticMeshComponent;
class UTextRenderComponent;

/// Give it two actor tags, in either order: its route's name, such as A, and its number on that route.
UCLASS()
class STOCKSTILL_API AStockstillPatrolMarker : public AActor {
    GENERATED_BODY()

public:
    AStockstillPatrolMarker();

    void OnConstruction(const FTransform& Transform) override;

    /// False unless the tags are one name and one whole number.
    bool ReadTags(FString& Route, int32& Order) const;

    UPROPERTY(EditAnywhere, Category = "Stockstill")
    FLinearColor Colour = FLinearColor(FColor(173, 216, 230, 204));

    /// How long he waits here. Negative leaves it to his archetype.
    UPROPERTY(EditAnywhere, Category = "Stockstill")
    float WaitSeconds = -1;

    /// Whether he turns to this actor's yaw while he waits.
    UPROPERTY(EditAnywhere, Category = "Stockstill")
    bool bSetsFacing = false;

private:
    UPROPERTY()
    TObjectPtr<UStaticMeshComponent> Sphere;

    UPROPERTY()
    TObjectPtr<UTextRenderComponent> Label;
};
