#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Stockstill
{
    /// <summary>A kind of agent, as the world file defines it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Archetype
    {
        private const int UserDataBytes = 256;

        private readonly uint size;
        public readonly int Index;
        public readonly AgentBehaviour Behaviour;
        public readonly Name Name;
        private fixed byte userData[UserDataBytes];
        public readonly float Radius;
        public readonly float Height;
        public readonly float StoopedHeight;
        public readonly float MaxHealth;
        public readonly float WalkSpeed;
        public readonly float RunSpeed;
        public readonly float WindUpS;
        public readonly float RestS;
        public readonly float Turn90S;
        public readonly float Turn135S;
        public readonly float Turn180S;

        /// <summary>The designer's own text, such as the path of a prefab. It allocates a string.</summary>
        public string ReadUserData()
        {
            fixed (byte* text = userData) return Utf8.Read(new ReadOnlySpan<byte>(text, UserDataBytes));
        }
    }
}
