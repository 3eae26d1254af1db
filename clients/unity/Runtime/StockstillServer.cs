using System;
using System.IO;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Stockstill.Unity
{
    /// <summary>Runs the match inside this game, for single player or for a player who hosts.</summary>
    [AddComponentMenu("Stockstill/Server"), DisallowMultipleComponent]
    [DefaultExecutionOrder(StockstillConnection.AfterEveryCamera - 1)]
    public sealed class StockstillServer : MonoBehaviour
    {
        [Tooltip("Turn this off in a game that is not always the host, and call StartMatch.")]
        public bool startOnEnable = true;
        [Tooltip("The world file, from StreamingAssets. Empty means the active scene's name with .toml.")]
        public string world = "";

        [Tooltip("The host's own player, who joins in memory. Empty means that nobody plays on this machine.")]
        public StockstillConnection ownPlayer;
        [Tooltip("Their lasting id, by which a save knows them.")]
        public ulong ownPlayerId = 1;

        [Tooltip("Such as 0.0.0.0:7717, for guests who connect by UDP. Empty opens no socket.")]
        public string listen = "";
        [Tooltip("The host's own player and the client that gives commands are two of these.")]
        [Range(2, 4096)]
        public int maxClients = 16;
        public ulong seed = 1;

        private HostedMatch match;
        private StockstillConnection joined;

        /// <summary>The level has loaded: now send commands, mint tokens or restore a save.</summary>
        public event Action Started;

        /// <summary>The world or the socket could not be used, and the match has been stopped.</summary>
        public event Action<string> Failed;

        /// <summary>Every event of the match, and the answers and replies to <see cref="Host"/>'s commands.</summary>
        public event Action<WorldEvent> Happened;

        /// <summary>For the status, tokens and saves. Null while there is no match.</summary>
        public Server Server => match?.Server;

        /// <summary>Sees every agent, and may send every command. Null while there is no match.</summary>
        public Client Host => match?.Host;

        /// <summary>Your transport, for guests who do not use the socket. Set it at any time.</summary>
        public SendToPeer Send { get; set; }

        /// <summary>Ends any match, and starts to load another. It runs while this component is enabled.</summary>
        public void StartMatch()
        {
            StopMatch();
            string file = string.IsNullOrEmpty(world) ? $"{SceneManager.GetActiveScene().name}.toml" : world;
            var config = new ServerConfig
            {
                WorldPath = Path.Combine(Application.streamingAssetsPath, file),
                CacheFolder = Path.Combine(Application.temporaryCachePath, "Stockstill"),
                Listen = listen,
                MaxClients = maxClients,
                Seed = seed,
            };
            match = new HostedMatch(config, StockstillObstacle.All);
            match.Server.Send = (peer, datagram) => Send?.Invoke(peer, datagram);
            match.Server.Logged += Log;
            match.Started += () => Started?.Invoke();
            match.Failed += Fail;
            match.Happened += happened => Happened?.Invoke(happened);

            // Otherwise the match would stop for everyone while the host's window is not in front.
            Application.runInBackground = true;
            joined = ownPlayer;
            if (joined != null) joined.Join(match.Server, ownPlayerId);
        }

        /// <summary>Tells every guest that the match is over, so call it before closing your transport.</summary>
        public void StopMatch()
        {
            if (joined != null) joined.Leave(match.Server);
            HostedMatch ended = match;
            (match, joined) = (null, null);
            ended?.Dispose();
        }

        /// <summary>A datagram that your transport brought from a guest. It is dropped if there is no match.</summary>
        public void Receive(ulong peer, ReadOnlySpan<byte> datagram) =>
            Server?.GiveDatagram(peer, datagram, Client.NowS);

        private void OnEnable()
        {
            if (startOnEnable && match == null) StartMatch();
        }

        private void OnDisable() => StopMatch();

        // A match may have been started while this was disabled.
        private void OnDestroy() => StopMatch();

        private void LateUpdate() => match?.Update(Client.NowS);

        private void Log(ServerLogLevel level, string line)
        {
            LogType type = level switch
            {
                ServerLogLevel.Error => LogType.Error,
                ServerLogLevel.Warning => LogType.Warning,
                _ => LogType.Log,
            };
            Debug.unityLogger.Log(type, (object)$"Stockstill: {line}", this);
        }

        private void Fail(string cause)
        {
            Log(ServerLogLevel.Error, cause);
            StopMatch();
            Failed?.Invoke(cause);
        }
    }
}
