using UnrealBuildTool;

public class Stockstill : ModuleRules
{
    public Stockstill(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        CppStandard = CppStandardVersion.Cpp20;
        PublicDependencyModuleNames.AddRange(new[]
        {
            "Core", "CoreUObject", "DeveloperSettings", "Engine", "StockstillClient",
        });
    }
}
