#include "Modules/ModuleManager.h"
#include "StockstillLog.h"

DEFINE_LOG_CATEGORY(LogStockstill);

IMPLEMENT_MODULE(FDefaultModuleImpl, Stockstill)
