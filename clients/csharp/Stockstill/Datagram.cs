#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Stockstill
{
    /// <summary>An encrypted packet, for a game that carries them over its own transport.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Datagram
    {
        public const int MaxBytes = 1232;

        private readonly uint size;
        public readonly int Length;
        /// <summary>The server that it is for.</summary>
        public readonly Name Address;
        private fixed byte bytes[MaxBytes];

        /// <summary>Copies its <see cref="Length"/> bytes.</summary>
        public void CopyTo(Span<byte> destination)
        {
            fixed (byte* start = bytes) new ReadOnlySpan<byte>(start, Length).CopyTo(destination);
        }
    }
}
