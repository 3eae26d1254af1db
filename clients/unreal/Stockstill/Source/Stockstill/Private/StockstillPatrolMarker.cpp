#include "StockstillPatrolMarker.h"

#include "Components/StaticMeshComponent.h"
#include "Components/TextRenderComponent.h"
#include "Engine/CollisionProfile.h"
#include "Engine/StaticMesh.h"
#include "EngineFree/marker_tags.hpp"
#include "Materials/MaterialInstanceDynamic.h"
#include "UObject/ConstructorHelpers.h"

AStockstillPatrolMarker::AStockstillPatrolMarker() {
    bIsEditorOnlyActor = true;
    Tags = {TEXT("A"), TEXT("1")};
    RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));

    Sphere = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Sphere"));
    Sphere->SetRelativeScale3D(FVector(0.6));
#if WITH_EDITOR
    static const ConstructorHelpers::FObjectFinder<UStaticMesh> Ball(TEXT("/Engine/BasicShapes/Sphere"));
    static const ConstructorHelpers::FObjectFinder<UMaterialInterface> Translucent(
        TEXT("/Engine/EngineDebugMaterials/M_SimpleUnlitTranslucent"));
    Sphere->SetStaticMesh(Ball.Object);
    Sphere->SetMaterial(0, Translucent.Object);
#endif

    Label = CreateDefaultSubobject<UTextRenderComponent>(TEXT("Label"));
    Label->SetRelativeLocation(FVector(0, 0, 40));
    Label->SetHorizontalAlignment(EHTA_Center);
    Label->SetTextRenderColor(FColor::Yellow);
    Label->SetWorldSize(40);

    for (UPrimitiveComponent* Part : std::initializer_list<UPrimitiveComponent*>{Sphere.Get(), Label.Get()}) {
        Part->SetupAttachment(RootComponent);
        Part->SetCollisionProfileName(UCollisionProfile::NoCollision_ProfileName);
        Part->SetCanEverAffectNavigation(false);
        Part->SetCastShadow(false);
        Part->SetHiddenInGame(true);
    }
}

void AStockstillPatrolMarker::OnConstruction(const FTransform& Transform) {
    Super::OnConstruction(Transform);
    if (UMaterialInstanceDynamic* Material = Sphere->CreateAndSetMaterialInstanceDynamic(0)) {
        Material->SetVectorParameterValue(TEXT("Color"), Colour);
    }
    FString Route;
    int32 Order = 0;
    const bool bIsTagged = ReadTags(Route, Order);
    Label->SetText(FText::FromString(bIsTagged ? FString::Printf(TEXT("%s %d"), *Route, Order)
                                               : FString(TEXT("Tags: a route and a number"))));
}

bool AStockstillPatrolMarker::ReadTags(FString& Route, int32& Order) const {
    std::vector<std::string> Texts;
    for (const FName& Tag : Tags) Texts.emplace_back(TCHAR_TO_UTF8(*Tag.ToString()));
    const auto Read = stockstill::unreal::read_marker_tags(Texts);
    if (!Read) return false;
    Route = UTF8_TO_TCHAR(Read->route.c_str());
    Order = Read->order;
    return true;
}
