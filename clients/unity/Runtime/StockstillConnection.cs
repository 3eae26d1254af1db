using System;
using UnityEngine;

namespace Stockstill.Unity
{
    /// <summary>Connects the local player, reports their body and camera, and spawns and poses the agents.</summary>
    [AddComponentMenu("Stockstill/Connection"), DisallowMultipleComponent]
    [DefaultExecutionOrder(AfterEveryCamera)]
    public sealed class StockstillConnection : MonoBehaviour
    {
        internal const int AfterEveryCamera = 32000;
        private const float EyeHeight = 1.6f;

        [Tooltip("Connect with the development key when enabled, unless Connect or a Server has chosen another way.")]
        public bool connectForDevelopment = true;
        public string developmentServer = "127.0.0.1:7717";

        [Tooltip("Empty means the main camera. It must have a perspective projection.")]
        public Camera playerCamera;
        [Tooltip("The player's root: at the feet, or with a collider that reaches them. Empty means under the camera.")]
        public Transform playerBody;
        public AgentPrefab[] prefabs = Array.Empty<AgentPrefab>();

        [Tooltip("Turn this off if your camera is not final after LateUpdate, and call Step once it is.")]
        public bool stepInLateUpdate = true;
        [Tooltip("Keep the game running when its window is not in front. A paused game is dropped after 5 s.")]
        public bool runInBackground = true;

        private readonly Eyesight eyesight = new();
        private readonly Session session = new();
        private Figures<StockstillAgent> figures;
        private PlayerPose pose;
        private bool hasPose;
        private Status announced;

        /// <summary>Connected, or not, or not for another reason: see <see cref="Status.DisconnectionText"/>.</summary>
        public event Action<Status> ConnectionChanged;

        /// <summary>Every event, in the frame that shows it.</summary>
        public event Action<WorldEvent> Happened;

        /// <summary>The enabled connection, or null.</summary>
        public static StockstillConnection Current { get; private set; }

        /// <summary>For the status and for commands. Null while this is disabled. Do not keep it.</summary>
        public Client Client => session.Client;

        /// <summary>On the player, from 0 to 1, for a light meter.</summary>
        public float Light => Client?.Status.Light ?? 0;

        /// <summary>The player is in a hiding place that nobody has opened.</summary>
        public bool IsHidden => Client?.Status.IsHidden ?? false;

        /// <summary>How hard a stalker is pressing the player, from 0 to 1, for music.</summary>
        public float Pressure => session.Pressure;

        public bool IsCrouching { get; set; }
        public bool HasTorch { get; set; }

        /// <summary>A blink, a blindfold, a full-screen menu.</summary>
        public bool HasEyesClosed { get; set; }

        /// <summary>How far from the camera the player can see now, in darkness or fog.</summary>
        public float ViewRange { get; set; } = float.PositiveInfinity;

        /// <summary>From 0 to 1: scales how far off guards can see the player.</summary>
        public float Visibility { get; set; } = 1;

        /// <summary>
        /// Asks for a token at the next step, and for another whenever the link drops or this is enabled again. It can
        /// be called at any time, even from Awake.
        /// </summary>
        public void Connect(TokenSource source) => session.Connect(source);

        /// <summary>The same, over your own transport. Pass what comes back to <see cref="Receive"/>.</summary>
        public void Connect(TokenSource source, SendToServer send) => session.Connect(source, send);

        /// <summary>Plays on a server in this game. A Server component calls this for its own player.</summary>
        public void Join(Server server, ulong player) => session.Join(server, player);

        /// <summary>A datagram that your transport brought from the host.</summary>
        public void Receive(ReadOnlySpan<byte> datagram) => session.Receive(datagram, Client.NowS);

        public void Disconnect() => session.Disconnect();

        /// <summary>Draws every held stalker where the server has him. Call it for a frame too dark to see.</summary>
        public void ReleaseHolds() => Client?.ReleaseHolds();

        /// <summary>A loudness of 1 carries 28 m. Returns the number of its answer, or null if not sent.</summary>
        public ulong? MakeNoise(Vector3 position, float loudness) =>
            Client?.Send(Command.Noise(position.ToNumerics(), loudness));

        public ulong? Respawn() => Client?.Send(Command.Respawn());

        /// <summary>An agent's figure, or null.</summary>
        public StockstillAgent FindFigure(uint agent) =>
            figures != null && figures.TryFind(agent, out StockstillAgent figure) ? figure : null;

        /// <summary>Once a frame, after the camera is final and before it renders.</summary>
        public void Step()
        {
            if (Client == null) return;
            ReadPose();
            // Doors moved during this frame must be where the ray cast finds them.
            Physics.SyncTransforms();
            session.Update(hasPose ? pose : null, Client.NowS);
            // The game's token source, transport or figures may disable this component.
            if (Client != null) figures.Draw(Client.Agents);
            if (Client != null) Announce();
        }

        internal void Leave(Server server) => session.Leave(server);

        private void OnEnable()
        {
            if (runInBackground) Application.runInBackground = true;
            session.Failed += LogFault;
            session.Open((from, to) => eyesight.IsClear(from, to, playerBody));
            figures = new Figures<StockstillAgent>(new PrefabMaker(this));
            pose = PlayerPose.Default;
            hasPose = false;
            announced = default;
            Current = this;
            if (connectForDevelopment && !session.HasRoute)
            {
                Client.ConnectWithKey(new TokenRequest { Servers = developmentServer });
            }
        }

        private void OnDisable()
        {
            if (Current == this) Current = null;
            figures?.Clear();
            session.Failed -= LogFault;
            session.Close();
        }

        private void LogFault(Exception fault) => Debug.LogException(fault, this);

        private void LateUpdate()
        {
            if (stepInLateUpdate) Step();
        }

        private void ReadPose()
        {
            Camera view = playerCamera != null ? playerCamera : Camera.main;
            if (view != null)
            {
                Eyesight.Aim(ref pose, view, ViewRange);
                pose.Feet = Feet(view).ToNumerics();
                hasPose = true;
            }
            // Between scenes there is no camera: the player stays where they were, and sees nothing.
            pose.HasEyesClosed = HasEyesClosed || view == null;
            pose.IsCrouching = IsCrouching;
            pose.HasTorch = HasTorch;
            pose.Visibility = Mathf.Clamp01(Visibility);
        }

        private Vector3 Feet(Camera view)
        {
            if (playerBody == null) return view.transform.position + EyeHeight * Vector3.down;
            Vector3 feet = playerBody.position;
            if (playerBody.TryGetComponent(out Collider capsule) && capsule.enabled) feet.y = capsule.bounds.min.y;
            return feet;
        }

        private void Announce()
        {
            Status status = Client.Status;
            if (announced.Connection != status.Connection || announced.Disconnection != status.Disconnection)
            {
                announced = status;
                bool hasFailed = status.Disconnection is not (Disconnection.None or Disconnection.Requested);
                if (hasFailed) Debug.LogWarning($"Stockstill: {status.DisconnectionText}", this);
                ConnectionChanged?.Invoke(status);
            }
            while (session.TryPollEvent(out WorldEvent happened))
            {
                StockstillAgent figure = FindFigure(happened.Agent);
                if (figure != null) figure.Announce(happened);
                Happened?.Invoke(happened);
            }
        }
    }
}
