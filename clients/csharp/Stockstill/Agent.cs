#nullable enable
using System.Numerics;
using System.Runtime.InteropServices;

namespace Stockstill
{
    /// <summary>An agent as he should be drawn in this frame.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Agent
    {
        private readonly uint size;
        /// <summary>Never 0, and never given to another agent.</summary>
        public readonly uint Id;
        /// <summary>An index for <see cref="Client.GetArchetype"/>.</summary>
        public readonly int Archetype;
        public readonly AgentBehaviour Behaviour;
        public readonly Name Name;

        /// <summary>Between his feet.</summary>
        public readonly Vector3 Position;
        public readonly Vector3 Velocity;
        public readonly Vector3 Forward;
        public readonly float YawDeg;
        public readonly Gait Gait;
        /// <summary>Changes whenever he did not walk to where he is: reset trails, cloth and smoothing.</summary>
        public readonly uint Jumps;

        public readonly AgentState State;
        public readonly Reason Reason;
        public readonly long StateStartTick;
        /// <summary>The player whom he is after, or 0.</summary>
        public readonly ulong Target;
        public readonly float StateTimeS;
        public readonly AttackPhase AttackPhase;
        /// <summary>Since that phase began.</summary>
        public readonly float AttackTimeS;
        public readonly float Health;
        /// <summary>A guard's, from 0 to 1.</summary>
        public readonly float Awareness;

        // The rest is a stalker's. A guard with has_gaze has the look, the head and the turn too.
        private readonly uint isHeld;
        /// <summary>The player whose eye he looks into, or 0.</summary>
        public readonly ulong LookAt;
        public readonly Vector3 LookPoint;
        /// <summary>Relative to his body.</summary>
        public readonly float HeadYawDeg;
        /// <summary>Positive is up, whatever the axes.</summary>
        public readonly float HeadPitchDeg;
        /// <summary>From 0, upright, to 1, stooped.</summary>
        public readonly float Lean;
        /// <summary><see cref="YawDeg"/> already includes the turn, so discard the clip's own rotation.</summary>
        public readonly TurnClip TurnClip;
        public readonly float TurnStartYawDeg;
        public readonly float TurnAngleDeg;
        /// <summary>From 0 to 1 through the clip.</summary>
        public readonly float TurnProgress;
        /// <summary>How far a held stalker is drawn from where the server has frozen him. Usually 0.</summary>
        public readonly float HoldError;

        /// <summary>Of any agent: it falls from 1 to 0 before he is too far off to be told of.</summary>
        public readonly float Opacity;
        /// <summary>Such as "flanking", "suspicious" or a designer's own, or else the name of his state.</summary>
        public readonly Name Activity;

        // Of any agent, while he is on a ladder, a drop, a jump or a crawl. Otherwise all of these are 0.
        public readonly LinkKind LinkKind;
        /// <summary>From 0 at <see cref="LinkEntry"/> to 1 at <see cref="LinkExit"/>.</summary>
        public readonly float LinkProgress;
        /// <summary>Where he left the floor.</summary>
        public readonly Vector3 LinkEntry;
        /// <summary>Where he will meet it again: he is climbing up if this is the higher.</summary>
        public readonly Vector3 LinkExit;
        public readonly Name Link;

        /// <summary>He is kept at the pose in which this player caught him, and reads as frozen.</summary>
        public bool IsHeld => isHeld != 0;
    }
}
