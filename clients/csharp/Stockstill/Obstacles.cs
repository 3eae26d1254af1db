#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Stockstill
{
    /// <summary>
    /// Keeps a server's obstacles the same as the game's. It sends only changes, and sends everything again after a
    /// new round or a reconnect. Each obstacle has one command on its way at most, so any frame rate is safe.
    /// </summary>
    public sealed class Obstacles
    {
        private readonly Dictionary<string, Entry> entries = new();
        private readonly List<string> forgotten = new();
        private readonly List<string> unsendable = new();
        private Client? told;
        private uint toldRound;

        /// <summary>The server would not take the obstacle of this name. It is sent again when it changes.</summary>
        public event Action<string, Outcome>? Refused;

        public bool Contains(string name) => entries.TryGetValue(name, out Entry entry) && entry.Box != null;

        /// <summary>Places a box, turned about its centre, or moves the one of that name.</summary>
        public void Set(string name, Vector3 centre, Vector3 dimensions, float yawDeg = 0, bool isSeeThrough = false)
        {
            if (!float.IsFinite(centre.Length() + dimensions.Length() + yawDeg))
            {
                throw new ArgumentException($"The obstacle \"{name}\" has a number that is not finite.");
            }
            if (!entries.TryGetValue(name, out Entry entry)) entries[name] = entry = new Entry(new Name(name));
            entry.IsSent &= entry.Box == (centre, dimensions, yawDeg, isSeeThrough);
            entry.Box = (centre, dimensions, yawDeg, isSeeThrough);
        }

        public void Remove(string name)
        {
            if (!entries.TryGetValue(name, out Entry entry)) return;
            entry.Box = null;
            entry.IsSent = false;
            // A guest's game never sends any.
            if (!entry.WasEverSent) entries.Remove(name);
        }

        /// <summary>Call it on every frame, with a client whose role is <see cref="Role.Host"/>.</summary>
        public void Update(Client host)
        {
            bool isConnected = host.Status.Connection == Connection.Connected;
            bool isUpToDate = isConnected && told == host && toldRound == host.Status.Round;
            (told, toldRound) = (isConnected ? host : null, host.Status.Round);

            forgotten.Clear();
            unsendable.Clear();
            foreach ((string name, Entry entry) in entries)
            {
                if (!isUpToDate) (entry.IsSent, entry.Unanswered) = (false, null);
                if (!isConnected || entry.Unanswered != null) continue;
                if (entry.IsSent && entry.Box == null) forgotten.Add(name);
                if (!entry.IsSent) Send(host, name, entry);
            }
            foreach (string name in forgotten) entries.Remove(name);
            // After the loop, since a listener may add an obstacle.
            foreach (string name in unsendable) Refused?.Invoke(name, Outcome.OutOfRange);
        }

        /// <summary>Give it every event of that client.</summary>
        public void Hear(in WorldEvent happened)
        {
            if (happened.Type != WorldEventType.Answer) return;
            foreach ((string name, Entry entry) in entries)
            {
                if (entry.Unanswered != happened.Command) continue;
                entry.Unanswered = null;
                Outcome outcome = happened.Outcome;
                bool isNews = entry.Note(outcome) && outcome is not (Outcome.Accepted or Outcome.NoSuchObstacle);
                if (outcome is Outcome.ConnectionLost or Outcome.StaleRound) entry.IsSent = false;
                else if (isNews) Refused?.Invoke(name, outcome);
                return;
            }
        }

        private void Send(Client host, string name, Entry entry)
        {
            try
            {
                entry.Unanswered = host.Send(entry.ToCommand());
                entry.IsSent = entry.Unanswered != null;
                entry.WasEverSent = true;
            }
            catch (StockstillException refusal) when (refusal.Result == Result.BadArgument)
            {
                // A car that has fallen out of the world must not stop the other obstacles, or the host's frame.
                entry.IsSent = true;
                if (entry.Note(Outcome.OutOfRange)) unsendable.Add(name);
            }
        }

        private sealed class Entry
        {
            private readonly Name name;
            private Outcome lastOutcome;

            public Entry(Name name) => this.name = name;

            /// <summary>Null once it has been removed.</summary>
            public (Vector3 Centre, Vector3 Dimensions, float YawDeg, bool IsSeeThrough)? Box { get; set; }
            public bool IsSent { get; set; }
            public bool WasEverSent { get; set; }
            public ulong? Unanswered { get; set; }

            /// <summary>False if it is the same again: one that moves would be refused on every frame.</summary>
            public bool Note(Outcome outcome)
            {
                bool isNew = outcome != lastOutcome;
                lastOutcome = outcome;
                return isNew;
            }

            public Command ToCommand()
            {
                Command command = Box is { } box
                    ? Command.SetObstacle("", box.Centre, box.Dimensions, box.YawDeg, box.IsSeeThrough)
                    : Command.RemoveObstacle("");
                command.Name = name;
                return command;
            }
        }
    }
}
