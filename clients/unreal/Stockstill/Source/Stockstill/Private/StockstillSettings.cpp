#include "StockstillSettings.h"

#include "Components/PrimitiveComponent.h"
#include "GameFramework/Pawn.h"
#include "StockstillAgentComponent.h"
#include "StockstillDoorComponent.h"

namespace {

bool CarriesTag(const UPrimitiveComponent& Component, FName Tag) {
    const AActor* Owner = Component.GetOwner();
    return Component.ComponentHasTag(Tag) || (Owner && Owner->ActorHasTag(Tag));
}

/// A player, an agent, or anything that one of them holds.
bool BelongsToSomeone(const UPrimitiveComponent& Component) {
    for (const AActor* Actor = Component.GetOwner(); Actor; Actor = Actor->GetAttachParentActor()) {
        if (Actor->IsA<APawn>() || Actor->FindComponentByClass<UStockstillAgentComponent>()) return true;
    }
    return false;
}

/// The server knows nothing of loose props, so they must hide nothing here.
bool IsLooseProp(const UPrimitiveComponent& Component) {
    const AActor* Owner = Component.GetOwner();
    return Component.BodyInstance.bSimulatePhysics &&
           !(Owner && Owner->FindComponentByClass<UStockstillDoorComponent>());
}

}  // namespace

bool UStockstillSettings::BlocksMovement(const UPrimitiveComponent& Component) const {
    return Blocks(Component, ECC_Pawn);
}

bool UStockstillSettings::BlocksSight(const UPrimitiveComponent& Component) const {
    return Blocks(Component, SightChannel) && !CarriesTag(Component, SeeThroughTag);
}

bool UStockstillSettings::Blocks(const UPrimitiveComponent& Component, ECollisionChannel Channel) const {
    return Component.IsQueryCollisionEnabled() && Component.GetCollisionResponseToChannel(Channel) == ECR_Block &&
           !CarriesTag(Component, IgnoreTag) && !IsLooseProp(Component) && !BelongsToSomeone(Component);
}
