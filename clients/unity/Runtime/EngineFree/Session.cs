using System;

namespace Stockstill.Unity
{
    /// <summary>Sends a datagram to the host, unreliably and whole. The bytes last only for the call.</summary>
    public delegate void SendToServer(ReadOnlySpan<byte> datagram);

    /// <summary>
    /// The local player's client, which exists while their component is enabled, and how the game wants it connected,
    /// which is remembered at all times. Unity runs a game's Awake and OnEnable before the component's own.
    /// </summary>
    internal sealed class Session
    {
        private LineTest lineTest;
        private Route wanted;
        private Route taken;
        private Reconnector reconnector;

        /// <summary>A token source failed. It will be asked again.</summary>
        public event Action<Exception> Failed;

        /// <summary>Null while closed. A change of transport replaces it.</summary>
        public Client Client { get; private set; }

        /// <summary>Whether the game has said how to connect.</summary>
        public bool HasRoute => wanted != null;

        /// <summary>On the local player, from 0 to 1.</summary>
        public float Pressure { get; private set; }

        /// <summary>With no way to send, the library's own socket is used.</summary>
        public void Connect(TokenSource source, SendToServer send = null) =>
            wanted = new Route { Source = source ?? throw new ArgumentNullException(nameof(source)), Send = send };

        public void Join(Server server, ulong player) =>
            wanted = new Route { Server = server ?? throw new ArgumentNullException(nameof(server)), Player = player };

        public void Disconnect()
        {
            wanted = null;
            HangUp();
        }

        /// <summary>Disconnects, unless the game has since chosen somewhere else to play.</summary>
        public void Leave(Server server)
        {
            if (wanted?.Server == server) Disconnect();
        }

        public void Open(LineTest ray)
        {
            // Unity's ray misses back faces and any collider that it starts in. The server's meets both.
            lineTest = (from, to) => ray(from, to) && ray(to, from);
            MakeClient(wanted?.Transport ?? Transport.Udp);
        }

        public void Close()
        {
            try
            {
                HangUp();
            }
            finally
            {
                Client?.Dispose();
                Client = null;
            }
        }

        /// <summary>A datagram from the host. It is dropped unless the game is carrying them.</summary>
        public void Receive(ReadOnlySpan<byte> datagram, double nowS)
        {
            if (taken?.Send != null) Client.GiveDatagram(datagram, nowS);
        }

        /// <summary>Once a frame while open. With no pose, the last one stands.</summary>
        public void Update(PlayerPose? pose, double nowS)
        {
            if (taken != wanted) Take(wanted);
            reconnector?.Update(nowS);
            if (Client == null) return;  // the game's transport or token source closed it
            if (pose is PlayerPose latest) Client.SetPose(latest);
            Client.Update(nowS);

            if (Client.Status.Connection != Connection.Connected) Pressure = 0;
            else if (taken != null) taken.Player = Client.Status.Player;
            Flush(taken?.Send);
        }

        public bool TryPollEvent(out WorldEvent happened)
        {
            happened = default;
            if (Client == null || !Client.TryPollEvent(out happened)) return false;
            if (happened.Type == WorldEventType.Round) Pressure = 0;
            if (happened.Type == WorldEventType.Pressure && happened.Player == Client.Status.Player)
            {
                Pressure = happened.Amount;
            }
            return true;
        }

        private void MakeClient(Transport transport)
        {
            Client?.Dispose();
            Client = new Client(Axes.Unity, transport) { LineTest = lineTest };
        }

        private void Take(Route route)
        {
            // On the socket, the old connection plays on until the new token has come.
            if (Client.Transport == Transport.Own || route.Transport == Transport.Own) HangUp();
            if (Client == null || wanted != route) return;  // the game's transport did that, as it sent the goodbye
            if (Client.Transport != route.Transport) MakeClient(route.Transport);
            taken = route;
            if (route.Server != null)
            {
                route.Server.Join(Client, Role.Player, route.Player);
                return;
            }
            // A new client does not know who the player was before the component was disabled.
            reconnector = new Reconnector(Client, player => route.Source(player != 0 ? player : route.Player));
            reconnector.Failed += fault => Failed?.Invoke(fault);
        }

        private void HangUp()
        {
            Route left = taken;
            (taken, reconnector, Pressure) = (null, null, 0);
            if (Client == null) return;
            left?.Server?.Leave(Client);
            if (Client.Status.Connection != Connection.Disconnected || Client.Status.NeedsToken) Client.Disconnect();
            Flush(left?.Send);
        }

        private void Flush(SendToServer send)
        {
            if (send == null) return;
            Span<byte> bytes = stackalloc byte[Datagram.MaxBytes];
            // The game's transport may close this session.
            while (Client != null && Client.TryTakeDatagram(out Datagram datagram))
            {
                datagram.CopyTo(bytes);
                send(bytes.Slice(0, datagram.Length));
            }
        }

        private sealed class Route
        {
            public TokenSource Source { get; set; }
            public SendToServer Send { get; set; }
            public Server Server { get; set; }
            public ulong Player { get; set; }

            public Transport Transport => Send != null || Server != null ? Transport.Own : Transport.Udp;
        }
    }
}
