// Keeps one local actor for each agent. It follows the list of agents and not the events, so it is right after a
// reconnect, and after a change of map has destroyed every actor.
#pragma once

#include <stockstill/client.h>

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class UStockstillAgentComponent;
class UWorld;

class FStockstillFigures {
public:
    void Draw(UWorld& World, const stockstill_client* Client, float DeltaSeconds);
    /// After the frame's events, so that a "gone" event still has its actor.
    void DestroyAbsent(const stockstill_client* Client);

    UStockstillAgentComponent* Find(stockstill_agent_id Agent) const;

private:
    UStockstillAgentComponent* Spawn(UWorld& World, const stockstill_client* Client, const stockstill_agent& Agent);

    TMap<stockstill_agent_id, TWeakObjectPtr<UStockstillAgentComponent>> Figures;
    TSet<FName> ArchetypesWithoutClass;
};
