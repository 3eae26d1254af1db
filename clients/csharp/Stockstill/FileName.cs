#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Stockstill
{
    /// <summary>A path in the server's folder, of up to 127 bytes, held in place.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct FileName
    {
        private const int Capacity = 128;

        private fixed byte bytes[Capacity];

        public FileName(string text)
        {
            this = default;
            Utf8.Write(text, Bytes);
        }

        private Span<byte> Bytes => MemoryMarshal.CreateSpan(ref bytes[0], Capacity);

        public override string ToString() => Utf8.Read(Bytes);
    }
}
