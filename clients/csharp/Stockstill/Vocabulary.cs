// The enumerations of the C header, which documents each value.

namespace Stockstill
{
    // Generated from protocol/enumerations.toml by tools/generate.
    public enum Result
    {
        Ok = 0,
        NotFound = 1,
        BadArgument = 2,
        BadSize = 3,
        BadAddress = 4,
        BadKey = 5,
        BadToken = 6,
        BadCall = 7,
        NotConnected = 8,
        TooMany = 9,
        SystemError = 10,
        BadSave = 11,
        FileError = 12,
    }

    /// <summary>The axes and units of every position, length, speed and yaw.</summary>
    public enum Axes
    {
        Gltf = 0,
        Unity = 1,
        Unreal = 2,
        Blender = 3,
    }

    public enum Transport
    {
        Udp = 0,
        Own = 1,
    }

    /// <summary>Which way across the screen a field of view is measured.</summary>
    public enum FovAxis
    {
        Vertical = 0,
        Horizontal = 1,
    }

    public enum Role
    {
        Unknown = 0,
        Player = 1,
        Host = 2,
        Spectator = 3,
    }

    public enum Connection
    {
        Disconnected = 0,
        Connecting = 1,
        Connected = 2,
    }

    /// <summary><see cref="Status.DisconnectionText"/> explains each.</summary>
    public enum Disconnection
    {
        None = 0,
        Requested = 1,
        TokenInvalid = 2,
        TokenExpired = 3,
        NoAnswer = 4,
        ServerFull = 5,
        TimedOut = 6,
        ClosedByServer = 7,
        VersionMismatch = 8,
        BadRole = 9,
        Replaced = 10,
        ShuttingDown = 11,
        TooFarBehind = 12,
    }

    public enum AgentBehaviour
    {
        Unknown = 0,
        Guard = 1,
        Stalker = 2,
    }

    /// <summary>From Waiting to Dead a guard's, and from Idle to Frozen a stalker's. Attacking is either's.</summary>
    public enum AgentState
    {
        Unknown = 0,
        Waiting = 1,
        Patrolling = 2,
        Investigating = 3,
        Chasing = 4,
        Attacking = 5,
        Searching = 6,
        Returning = 7,
        Dead = 8,
        Idle = 9,
        Stalking = 10,
        Lurking = 11,
        Frozen = 12,
        Stunned = 13,
    }

    /// <summary>Why an agent changed state, skipped a marker, missed or is gone.</summary>
    public enum Reason
    {
        Unknown = 0,
        Spawned = 1,
        PauseOver = 2,
        MarkerReached = 3,
        MarkerUnreachable = 4,
        RouteChanged = 5,
        SawPlayer = 6,
        HeardNoise = 7,
        Damaged = 8,
        InReach = 9,
        OutOfReach = 10,
        LostSight = 11,
        TargetGone = 12,
        GaveUp = 13,
        Leashed = 14,
        TargetUnreachable = 15,
        BackHome = 16,
        Displaced = 17,
        Killed = 18,
        Respawned = 19,
        Watched = 20,
        Released = 21,
        FoundPrey = 22,
        NoPrey = 23,
        ViewAhead = 24,
        ViewClear = 25,
        Stunned = 26,
        Recovered = 27,
        Teleported = 28,
        Stuck = 29,
        Removed = 30,
        OutOfInterest = 31,
        Blocked = 32,
        PressurePeaked = 33,
        Stalemate = 34,
        LullOver = 35,
        Ordered = 36,
        Glimpsed = 37,
        Called = 38,
        Body = 39,
        Door = 40,
        HidingPlace = 41,
        Finished = 42,
        Transition = 43,
        Restored = 44,
    }

    public enum Gait
    {
        Unknown = 0,
        Stand = 1,
        Walk = 2,
        Run = 3,
    }

    public enum AttackPhase
    {
        None = 0,
        WindUp = 1,
        Rest = 2,
    }

    /// <summary>Left and right are the agent's own, whatever the axes.</summary>
    public enum TurnClip
    {
        None = 0,
        Left90 = 1,
        Left135 = 2,
        Left180 = 3,
        Right90 = 4,
        Right135 = 5,
        Right180 = 6,
    }

    public enum DoorState
    {
        Unknown = 0,
        Open = 1,
        Closed = 2,
        Locked = 3,
    }

    public enum CommandKind
    {
        Unknown = 0,
        Noise = 1,
        DamageAgent = 2,
        UseDoor = 3,
        Respawn = 4,
        SetDoor = 5,
        SetRoute = 6,
        StunAgent = 7,
        TeleportAgent = 8,
        SpawnAgent = 9,
        RemoveAgent = 10,
        SetPlayerHealth = 11,
        SetPlayerFlags = 12,
        RemovePlayer = 13,
        Pause = 14,
        Resume = 15,
        Reset = 16,
        SetPhase = 17,
        SetLink = 18,
        AddPrefab = 19,
        LoadLevel = 20,
        SetObstacle = 21,
        RemoveObstacle = 22,
        SetLight = 23,
        MoveTo = 24,
        RunTo = 25,
        Face = 26,
        Investigate = 27,
        Hunt = 28,
        Act = 29,
        Release = 30,
        Signal = 31,
        SetTuning = 32,
        SetArchetype = 33,
        AskPath = 34,
        AskFloor = 35,
        AskLine = 36,
        AskWatchers = 37,
    }

    /// <summary>The answer to a command. All but Accepted and ConnectionLost mean that nothing changed.</summary>
    public enum Outcome
    {
        Unknown = 0,
        Accepted = 1,
        Malformed = 2,
        NotAllowed = 3,
        OutOfRange = 4,
        NoClearLine = 5,
        TooOften = 6,
        TooSoon = 7,
        TooOld = 8,
        StaleRound = 9,
        NoSuchAgent = 10,
        NoSuchPlayer = 11,
        NoSuchDoor = 12,
        NoSuchRoute = 13,
        NoSuchArchetype = 14,
        NameTaken = 15,
        OffTheFloor = 16,
        DoorLocked = 17,
        Invulnerable = 18,
        WrongState = 19,
        Paused = 20,
        Full = 21,
        ConnectionLost = 22,
        DoorBlocked = 23,
        NoSuchPhase = 24,
        NoSuchLink = 25,
        BadLevel = 26,
        NoSuchObstacle = 27,
        NoSuchLight = 28,
        InView = 29,
        NoSuchActivity = 30,
        NoSuchSignal = 31,
        NoSuchTuning = 32,
        NoPath = 33,
    }

    /// <summary>The C header lists the fields that each type sets.</summary>
    public enum WorldEventType
    {
        Unknown = 0,
        State = 1,
        MarkerReached = 2,
        MarkerSkipped = 3,
        Hit = 4,
        Turn = 5,
        Door = 6,
        Noise = 7,
        AgentDamaged = 8,
        Rewind = 9,
        PlayerJoined = 10,
        PlayerLeft = 11,
        PlayerDied = 12,
        PlayerRespawned = 13,
        Round = 14,
        Paused = 15,
        Resumed = 16,
        Appeared = 17,
        Gone = 18,
        Answer = 19,
        Blow = 20,
        Miss = 21,
        Stalemate = 22,
        Pressure = 23,
        Level = 24,
        Call = 25,
        Found = 26,
        HidingPlaceOpened = 27,
        OrderEnded = 28,
        StateEntered = 29,
        Reply = 30,
    }

    public enum LinkKind
    {
        Unknown = 0,
        Ladder = 1,
        Drop = 2,
        Jump = 3,
        Crawl = 4,
    }
    // End of generated code.
}
