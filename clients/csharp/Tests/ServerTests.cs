using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading;
using Stockstill.Unity;

namespace Stockstill.Tests
{
    /// <summary>The server library through the binding.</summary>
    public static class ServerTests
    {
        public static void TheHostsOwnPlayerFreezesTheStalkerAndIsToldOfTheEnd()
        {
            using var match = new Hosted(Worlds.Stalker);
            var log = new List<string>();
            match.Server.Logged += (_, line) => log.Add(line);
            match.JoinAt(Vector3.Zero, Vector3.UnitZ);
            Client player = match.Player.Client;
            Expect.Equal((player.Agents[0].State, player.Agents[0].LookAt), (AgentState.Frozen, Hosted.PlayerId));
            Expect.Equal(match.Server.Status.ClientCount, 2);
            Expect.Says(string.Join("\n", log), $"player {Hosted.PlayerId}");

            match.Server.Dispose();
            player.Update(match.NowS + 0.1);
            Expect.Equal(player.Status.Disconnection, Disconnection.ShuttingDown);
            Expect.Throws<ObjectDisposedException>(match.Server.Update);
        }

        public static void AHostedFrameAllocatesNothing()
        {
            using var match = new Hosted(Worlds.Stalker);
            match.JoinAt(Vector3.Zero, Vector3.UnitZ);
            match.EachFrame = () => match.Obstacles.Set("cart", new((float)match.NowS % 5, 1, -8), Vector3.One);
            match.Play(1);
            long before = GC.GetAllocatedBytesForCurrentThread();
            match.Play(5);
            Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        }

        public static void AGuestConnectsByUdp()
        {
            using var match = new Hosted(new ServerConfig { WorldText = Worlds.Floor, Listen = "127.0.0.1:0" });
            using var guest = new Client();
            guest.Connect(match.Server.MintToken(Role.Player, 9, match.Server.Status.Address.ToString()));
            match.EachFrame = () =>
            {
                Thread.Sleep(1);
                guest.Update(match.NowS);
            };
            match.PlayUntil(() => guest.Status.Connection == Connection.Connected, "the guest to connect");
            Expect.Equal(guest.Status.Player, 9UL);
        }

        public static void ASaveGoesOnInAnotherServer()
        {
            using var folder = new Folder();
            string path = $"{folder.Path}/é.save";
            Vector3 moved = new(-12, 0, 14);
            using var first = new Hosted(Worlds.Sentry);
            first.JoinAt(new Vector3(0, 0, -18), Vector3.UnitZ);
            first.Do(Command.MoveTo(first.Find("sentry").Id, moved, runs: true));
            first.Await(WorldEventType.OrderEnded);
            first.Do(Command.SetPlayerHealth(Hosted.PlayerId, 42));
            byte[] save = first.Server.Save();
            first.Server.SaveFile(path);

            foreach (bool fromFile in new[] { false, true })
            {
                using var next = new Hosted(new ServerConfig { ShareWith = first.Server });
                Expect.Near(next.Find("sentry").Position, new(10, 0, 10), within: 0.2f);
                if (fromFile) next.Server.RestoreFile(path);
                else next.Server.Restore(save);
                next.Play(1);
                Expect.That(next.Server.Status.IsPaused, "a wait for the player");
                next.JoinAt(new Vector3(0, 0, -18), Vector3.UnitZ);
                Expect.Equal((next.Server.Status.IsPaused, next.Player.Client.Status.Health), (false, 42f));
                Expect.Near(next.Find("sentry").Position, moved, within: 1.5f);
            }
        }

        public static void ABadWorldFailsOnceWithItsCause()
        {
            using var folder = new Folder();
            File.WriteAllText($"{folder.Path}/bad.toml", $"{Worlds.Floor}colour = 3\n");
            using var match = new HostedMatch(new ServerConfig { WorldPath = $"{folder.Path}/bad.toml" }, new());
            var causes = new List<string>();
            var levels = new List<ServerLogLevel>();
            match.Failed += causes.Add;
            match.Server.Logged += (level, _) => levels.Add(level);
            Hosted.Load(match.Server, () => match.Update(0));
            match.Update(1);
            Expect.Says(causes.Single(), "bad.toml:6");
            Expect.Equal(levels.Single(), ServerLogLevel.Error);
            Expect.Equal(Expect.Throws<StockstillException>(() => match.Server.Save()).Result, Result.BadCall);
        }

        public static void BadCallsToAServerAreRefusedWithTheCause()
        {
            static StockstillException Refusal(Action action) => Expect.Throws<StockstillException>(action);
            static string Why(ServerConfig config) => Refusal(() => new Server(config).Dispose()).Message;
            Expect.Says(Why(new ServerConfig()), "a world");
            Expect.Says(Why(new ServerConfig { WorldText = Worlds.Floor, Listen = "anywhere" }), "\"anywhere\"");

            using var folder = new Folder();
            using var match = new Hosted(Worlds.Floor);
            Server server = match.Server;
            Expect.Equal(Refusal(() => server.Restore(server.Save().AsSpan(..^1))).Result, Result.BadSave);
            Expect.Equal(Refusal(() => server.Restore(default)).Result, Result.BadSave);
            Expect.Equal(Refusal(() => server.RestoreFile($"{folder.Path}/none")).Result, Result.FileError);
            Expect.Says(Refusal(() => server.MintToken(Role.Unknown, 1)).Message, "role");
            Expect.Throws<ArgumentOutOfRangeException>(() => server.GiveDatagram(ulong.MaxValue, new byte[1], 0));
            using var onASocket = new Client();
            Expect.Throws<ArgumentException>(() => server.Join(onASocket, Role.Player));
            Expect.Throws<ArgumentNullException>(() => _ = new Reconnector(null, _ => null));
        }

        public static void AListenerMayEndTheMatch()
        {
            var match = new HostedMatch(new ServerConfig { WorldText = Worlds.Sentry }, new());
            bool hasEnded = false;
            match.Server.Logged += (_, _) =>
            {
                match.Dispose();
                hasEnded = true;
            };
            Hosted.Load(match.Server, () => match.Update(0));
            for (int frame = 0; frame < 600 && !hasEnded; frame++) match.Update(frame / 60.0);
            Expect.That(hasEnded, "the host's arrival to be logged");
        }

        public static void ObstaclesFollowTheGameThroughNewRounds()
        {
            using var match = new Hosted(Worlds.Floor);
            var refused = new List<(string, Outcome)>();
            match.Obstacles.Refused += (name, outcome) => refused.Add((name, outcome));
            bool IsAt(float x)
            {
                match.Play(0.5);
                return !match.IsClear(new(x, 1, -3), new(x, 1, 3));
            }

            for (int x = 0; x <= 5; x++, match.Frame()) match.Obstacles.Set("car", new(x, 1, 0), Vector3.One);
            for (int x = 0; x <= 30; x++, match.Frame()) match.Obstacles.Set("ship", new(x, 0, 0), new Vector3(99));
            Expect.Equal((IsAt(0), IsAt(5)), (false, true));
            Expect.Equal(refused.Single(), ("ship", Outcome.OutOfRange));
            match.Obstacles.Remove("ship");

            match.Events.Clear();
            match.Play(0.5);
            match.Events.Clear();
            match.Obstacles.Set("car", new(5, 1, 0), Vector3.One);
            match.Play(1);
            Expect.Equal(match.Events.Count, 0);

            match.Do(Command.Reset(2));
            Expect.That(IsAt(5), "it to be placed again");
            match.Obstacles.Remove("car");
            Expect.Equal((IsAt(5), match.Obstacles.Contains("car"), refused.Count), (false, false, 1));
        }

        public static void AnObstacleThatFallsOutOfTheWorldDoesNotStopTheMatch()
        {
            using var match = new Hosted(Worlds.Floor);
            var refused = new List<(string, Outcome)>();
            match.Obstacles.Refused += (name, outcome) =>
            {
                refused.Add((name, outcome));
                match.Obstacles.Set("spare", new(5, 1, 0), Vector3.One);
            };
            for (int km = 0; km < 40; km++, match.Play(0.1))
            {
                match.Obstacles.Set("car", new(0, -1000 * km, 0), Vector3.One);
            }
            Expect.Equal(refused.Single(), ("car", Outcome.OutOfRange));

            match.Obstacles.Set("car", new(0, 1, 0), Vector3.One);
            match.Play(0.5);
            Expect.That(!match.IsClear(new(0, 1, -3), new(0, 1, 3)), "the car to be back");
            Expect.That(!match.IsClear(new(5, 1, -3), new(5, 1, 3)), "the listener's obstacle");
        }
    }
}
