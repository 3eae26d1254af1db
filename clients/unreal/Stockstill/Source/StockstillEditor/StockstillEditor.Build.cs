using UnrealBuildTool;

public class StockstillEditor : ModuleRules
{
    public StockstillEditor(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        CppStandard = CppStandardVersion.Cpp20;
        PrivateDependencyModuleNames.AddRange(new[]
        {
            "Core", "CoreUObject", "Engine", "Landscape", "MessageLog", "PhysicsCore", "Slate", "SlateCore",
            "Stockstill", "ToolMenus", "UnrealEd",
        });
    }
}
