#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Stockstill
{
    /// <summary>What a token says. A token admits one connection, once, and fixes its role and its player.</summary>
    public sealed unsafe class TokenRequest
    {
        public const int TokenBytes = 2048;

        private NativeTokenRequest fields;

        public TokenRequest()
        {
            NativeTokenRequest defaults;
            Native.stockstill_token_request_init(&defaults, (uint)sizeof(NativeTokenRequest));
            fields = defaults;
            Servers = Utf8.Read(defaults.Servers);
        }

        internal delegate Result Use(NativeTokenRequest* request);

        /// <summary>Addresses with commas between, tried in turn. A host name needs <see cref="Resolve"/>.</summary>
        public string Servers { get; set; }

        /// <summary>As <c>stockstill keygen</c> prints it; empty for the development key.</summary>
        public string Key { get; set; } = "";

        public Role Role { get => fields.Role; set => fields.Role = value; }

        /// <summary>The game's own lasting id; 0 has the server choose one.</summary>
        public ulong Player { get => fields.Player; set => fields.Player = value; }

        /// <summary>0 reads the system's clock.</summary>
        public ulong NowUnixS { get => fields.NowUnixS; set => fields.NowUnixS = value; }

        /// <summary>It must be the server's token lifetime.</summary>
        public uint LifetimeS { get => fields.LifetimeS; set => fields.LifetimeS = value; }

        /// <summary>The silence that ends the connection; negative for never.</summary>
        public int TimeoutS { get => fields.TimeoutS; set => fields.TimeoutS = value; }

        /// <summary>Turns "name:port" into an address. It waits for the name service.</summary>
        public static string Resolve(string nameAndPort)
        {
            byte* address = stackalloc byte[Name.Capacity];
            Result result;
            fixed (byte* name = Utf8.Terminated(nameAndPort))
            {
                result = Native.stockstill_resolve(name, address, Name.Capacity);
            }
            if (result != Result.Ok) throw new StockstillException(result, $"could not resolve \"{nameAndPort}\"");
            return Utf8.Read((IntPtr)address);
        }

        /// <summary>For a backend or a game server: a token to send to its player in private.</summary>
        public byte[] Mint()
        {
            var token = new byte[TokenBytes];
            Result result = With(request =>
            {
                fixed (byte* start = token) return Native.stockstill_mint_token(request, start, TokenBytes);
            });
            if (result != Result.Ok) throw new StockstillException(result, $"could not mint a token for \"{Servers}\"");
            return token;
        }

        internal Result With(Use use)
        {
            fixed (byte* servers = Utf8.Terminated(Servers), key = Utf8.Terminated(Key))
            {
                NativeTokenRequest request = fields;
                request.Servers = (IntPtr)servers;
                request.Key = (IntPtr)key;
                return use(&request);
            }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeTokenRequest
    {
        public uint Size;
        public Role Role;
        public ulong Player;
        public ulong NowUnixS;
        public uint LifetimeS;
        public int TimeoutS;
        public IntPtr Servers;
        public IntPtr Key;
    }
}
