// Text as the C library keeps it: UTF-8, ending in a zero.
#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Stockstill
{
    internal static class Utf8
    {
        public static string Read(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        public static string Read(ReadOnlySpan<byte> buffer) => Encoding.UTF8.GetString(Trim(buffer));

        public static ReadOnlySpan<byte> Trim(ReadOnlySpan<byte> buffer)
        {
            int end = buffer.IndexOf((byte)0);
            return end < 0 ? buffer : buffer.Slice(0, end);
        }

        public static byte[] Terminated(string text)
        {
            var buffer = new byte[Encoding.UTF8.GetByteCount(text) + 1];
            if (TryWrite(text, buffer)) return buffer;
            throw new ArgumentException("The text holds a zero character.", nameof(text));
        }

        /// <summary>Null pins as a null pointer, which the library reads as "none".</summary>
        public static byte[]? OrNull(string? text) => string.IsNullOrEmpty(text) ? null : Terminated(text);

        public static void Write(string text, Span<byte> buffer)
        {
            if (TryWrite(text, buffer)) return;
            int most = buffer.Length - 1;
            throw new ArgumentException($"\"{text}\" is over {most} bytes, or holds a zero.", nameof(text));
        }

        /// <summary>False where C would read less than the whole text.</summary>
        public static bool TryWrite(string text, Span<byte> buffer)
        {
            if (Encoding.UTF8.GetByteCount(text) >= buffer.Length || text.Contains('\0')) return false;
            buffer.Slice(Encoding.UTF8.GetBytes(text.AsSpan(), buffer)).Clear();
            return true;
        }
    }
}
