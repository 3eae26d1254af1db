using System;

namespace Stockstill.Unity
{
    /// <summary>What a collider stops. Glass stops only movement, and a curtain only sight.</summary>
    [Flags]
    public enum Blocks
    {
        Nothing = 0,
        Movement = 1,
        Sight = 2,
        Both = Movement | Sight,
    }
}
