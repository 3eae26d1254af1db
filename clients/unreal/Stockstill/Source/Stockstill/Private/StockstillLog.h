// The plugin's category in the Output Log.
#pragma once

#include "CoreMinimal.h"

DECLARE_LOG_CATEGORY_EXTERN(LogStockstill, Log, All);
