#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Stockstill
{
    /// <summary>Up to 63 bytes of text, held in place. Only <see cref="ToString"/> allocates.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Name
    {
        internal const int Capacity = 64;

        private fixed byte bytes[Capacity];

        public Name(string text)
        {
            this = default;
            Utf8.Write(text, Bytes);
        }

        private Span<byte> Bytes => MemoryMarshal.CreateSpan(ref bytes[0], Capacity);

        public bool Is(string text)
        {
            Span<byte> other = stackalloc byte[Capacity];
            return Utf8.TryWrite(text, other) && Utf8.Trim(other).SequenceEqual(Utf8.Trim(Bytes));
        }

        public override string ToString() => Utf8.Read(Bytes);
    }
}
