using System;
using System.Collections.Generic;
using System.Numerics;
using System.Threading.Tasks;
using Stockstill.Unity;

namespace Stockstill.Tests
{
    /// <summary>The logic of Unity's Connection component, against the server library.</summary>
    public static class SessionTests
    {
        private const ulong Peer = 76561197960265729;

        public static void ConnectWorksBeforeOnEnableAndOutlastsOnDisable()
        {
            using var match = new Hosted(Worlds.Floor);
            List<ulong> asked = ConnectAsAGuest(match, losesOneIn: 5);
            match.Player.Open((_, _) => true);
            AwaitConnection(match);
            ulong player = match.Player.Client.Status.Player;

            match.Player.Close();
            match.Play(0.5);
            Expect.Equal((match.Player.Client, match.Server.Status.ClientCount), (null, 1));
            match.Player.Open((_, _) => true);
            AwaitConnection(match);
            Expect.Equal(match.Player.Client.Status.Player, player);
            Expect.Equal((asked.Count, asked[0], asked[1]), (2, 0UL, player));

            match.Player.Disconnect();
            match.Player.Close();
            match.Player.Open((_, _) => true);
            match.Play(2);
            Expect.Equal((match.Player.HasRoute, asked.Count, match.Server.Status.ClientCount), (false, 2, 1));
        }

        public static void AGameThatStoodStillComesBackAsTheSamePlayer()
        {
            using var match = new Hosted(Worlds.Floor);
            ConnectAsAGuest(match);
            match.Player.Open((_, _) => true);
            ulong player = match.Await(WorldEventType.PlayerJoined).Player;

            // The server plays on, and nothing reaches the game.
            SendToPeer send = match.Server.Send;
            match.Server.Send = null;
            match.PlayUntil(() => match.Player.Client.Status.Disconnection == Disconnection.TimedOut, "a time-out");
            match.Server.Send = send;
            AwaitConnection(match);
            Expect.Equal(match.Player.Client.Status.Player, player);
        }

        public static void AHostThatStallsGetsItsOwnClientsBack()
        {
            using var match = new Hosted(Worlds.Floor);
            match.JoinAt(Vector3.Zero, Vector3.UnitZ);
            match.NowS += 20;
            match.Play(8);
            Expect.Equal(match.Player.Client.Status.Connection, Connection.Connected);
            match.Do(Command.SetPlayerHealth(Hosted.PlayerId, 50));
        }

        public static void APlayerMovesFromTheSocketToAHostAndBack()
        {
            using var match = new Hosted(new ServerConfig { WorldText = Worlds.Floor, Listen = "127.0.0.1:0" });
            string address = match.Server.Status.Address.ToString();
            Task<byte[]> Token(ulong _) => Task.FromResult(match.Server.MintToken(Role.Player, 3, address));
            void AwaitPlayer(ulong player, Transport transport)
            {
                match.Await(WorldEventType.PlayerJoined, each => each.Player == player);
                match.Play(0.5);
                Expect.Equal((match.Player.Client.Transport, match.Server.Status.ClientCount), (transport, 2));
            }

            match.Player.Open((_, _) => true);
            match.Player.Join(match.Server, 2);
            AwaitPlayer(2, Transport.Own);
            match.Player.Connect(Token);
            AwaitPlayer(3, Transport.Udp);
            match.Player.Join(match.Server, 4);
            AwaitPlayer(4, Transport.Own);
        }

        public static void EndingAMatchKeepsThePlayersNextConnection()
        {
            using var match = new Hosted(Worlds.Floor);
            using var own = new Server(new ServerConfig { ShareWith = match.Server });
            match.EachFrame = () => own.Update(match.NowS);
            match.Player.Open((_, _) => true);
            match.Player.Join(own, 2);
            AwaitConnection(match);

            match.Player.Join(match.Server, 2);
            match.Player.Leave(own);
            match.EachFrame = null;
            own.Dispose();
            Expect.Equal(match.Await(WorldEventType.PlayerJoined).Player, 2UL);

            match.Player.Leave(match.Server);
            match.Play(0.5);
            Expect.Equal((match.Player.HasRoute, match.Server.Status.ClientCount), (false, 1));
        }

        public static void TheTransportMayEndTheSessionAsItSaysGoodbye()
        {
            foreach (bool closes in new[] { true, false })
            {
                using var match = new Hosted(Worlds.Floor);
                Action onSend = null;
                match.Server.Send = (_, datagram) => match.Player.Receive(datagram, match.NowS);
                match.Player.Connect(player => Task.FromResult(match.Server.MintToken(Role.Player, player)), datagram =>
                {
                    match.Server.GiveDatagram(Peer, datagram, match.NowS);
                    onSend?.Invoke();
                });
                match.Player.Open((_, _) => true);
                AwaitConnection(match);

                onSend = closes ? match.Player.Close : match.Player.Disconnect;
                match.Player.Join(match.Server, 2);
                match.Play(1);
                Expect.Equal((match.Player.Client == null, match.Server.Status.ClientCount), (closes, 1));
            }
        }

        public static void AStalkerInTheCornerOfTheFarPlaneIsWatched()
        {
            const float farPlane = 14;
            Lens lens = default;
            lens.Include(1, 1, 0, 0);
            AgentState StateWithARangeOf(float range)
            {
                // He is 13 m deep and 12 m aside, and has no prey within 5 m.
                using var match = new Hosted($"{Worlds.Stalker}[archetype.stalker]\nhunt_radius_m = 5\n");
                (match.Pose.FovDeg, match.Pose.Aspect) = (lens.VerticalFovDeg, lens.Aspect);
                match.Pose.ViewRange = range;
                match.JoinAt(new Vector3(12, 0, 2), Vector3.UnitZ);
                return match.Find("tall").State;
            }

            Expect.Near(lens.RangeTo(farPlane), farPlane * MathF.Sqrt(3));
            Expect.Equal(StateWithARangeOf(lens.RangeTo(farPlane)), AgentState.Frozen);
            Expect.That(StateWithARangeOf(farPlane) != AgentState.Frozen, "the far plane alone to miss him");
        }

        public static void ARayThatMissesBackFacesStillAgreesWithTheServer()
        {
            using var folder = new Folder();
            var world = new WorldExport();
            world.AddCollider("floor", Yard.Sheet, Matrix4x4.CreateScale(20), Blocks.Both);
            world.AddCollider("roof", Yard.Sheet, Yard.Place(new(20, 1, 20), 0, new(0, 3, 0)), Blocks.Both);
            using var match = new Hosted(new ServerConfig { WorldPath = world.Save(folder.Path, "shed") });
            match.Player.Open((from, to) => !(from.Y > 3 && to.Y < 3));

            foreach ((float from, float to, bool isClear) in new[] { (1f, 5f, false), (5, 1, false), (1, 2, true) })
            {
                Expect.Equal(match.IsClear(new(4, from, 5), new(6, to, 9)), isClear);
                Expect.Equal(match.Player.Client.LineTest(new(4, from, 5), new(6, to, 9)), isClear);
            }
        }

        public static void PressureIsThePlayersOwnAndEndsWithTheRound()
        {
            using var match = new Hosted(Worlds.Stalker);
            match.JoinAt(Vector3.Zero, Vector3.UnitZ);
            WorldEvent told = match.Await(WorldEventType.Pressure, each => each.Amount > 0.12f);
            match.Play(0.5);
            Expect.Equal(match.Player.Pressure, told.Amount);
            match.Do(Command.Reset(2));
            match.Play(0.5);
            Expect.Equal(match.Player.Pressure, 0);
        }

        /// <summary>Over a transport of the game's own. Returns whom the token source has been asked for.</summary>
        private static List<ulong> ConnectAsAGuest(Hosted match, int losesOneIn = int.MaxValue)
        {
            var asked = new List<ulong>();
            (int up, int down) = (0, 0);
            match.Server.Send = (peer, datagram) =>
            {
                Expect.Equal(peer, Peer);
                if (++down % losesOneIn != 0) match.Player.Receive(datagram, match.NowS);
            };
            match.Player.Connect(player =>
            {
                asked.Add(player);
                return Task.FromResult(match.Server.MintToken(Role.Player, player));
            }, datagram =>
            {
                if (++up % losesOneIn != 0) match.Server.GiveDatagram(Peer, datagram, match.NowS);
            });
            return asked;
        }

        private static void AwaitConnection(Hosted match) =>
            match.PlayUntil(() => match.Player.Client.Status.Connection == Connection.Connected, "a connection");
    }
}
