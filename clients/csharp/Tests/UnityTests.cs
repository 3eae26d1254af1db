using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;
using System.Text.RegularExpressions;
using Stockstill.Unity;

namespace Stockstill.Tests
{
    /// <summary>The parts of the Unity package that need no engine.</summary>
    public static class UnityTests
    {
        public static void AnExportedScenePassesCheck()
        {
            using var folder = new Folder();
            WorldExport world = Yard.Build(Yard.Sheet);
            world.AddSpawner("sentry", "guard", "post 0", new Vector3(53, 2, 5), 0);
            (int status, string report) = Shell.Run(Runner.Program, "check", world.Save(folder.Path, "the yard é"));
            Expect.That(status == 0, report);
            Expect.Says(report, "2 doors");
            Expect.That(!report.Contains("matches no"), report);
        }

        public static void CheckWouldNoticeAMirroredFloor()
        {
            using var folder = new Folder();
            WorldExport world = Yard.Build(Yard.Sheet.Transformed(Matrix4x4.CreateScale(-1, 1, 1)));
            Expect.Equal(Shell.Run(Runner.Program, "check", world.Save(folder.Path, "yard")).Status, 1);
        }

        public static void FacesPointOutwardsInTheFile()
        {
            Matrix4x4 mirroredShear = Yard.Place(new(-1, 1, 1), 45, default) * Matrix4x4.CreateScale(2, 1, 1);
            Expect.Near(VolumeInFile(Shape.Cube, Matrix4x4.Identity), 1);
            Expect.Near(VolumeInFile(Shape.Cube, mirroredShear), 2);
            Expect.Near(VolumeInFile(Shape.Capsule(1, 4), Matrix4x4.Identity), MathF.PI * (2 + 4f / 3), within: 1);
            Shape raised = Yard.Sheet.Transformed(Matrix4x4.CreateTranslation(0, 3, 0));
            Expect.Near(VolumeInFile(raised, Matrix4x4.Identity), 1);
        }

        public static void InstancesShareTheirTriangles()
        {
            using var folder = new Folder();
            var world = new WorldExport();
            for (int copy = 0; copy < 50; copy++)
            {
                world.AddCollider("crate", Shape.Cube, Yard.Place(Vector3.One, copy, default), (Blocks)(copy % 4));
            }
            world.Save(folder.Path, "crates");
            string glb = File.ReadAllText($"{folder.Path}/crates.scene.glb");
            Expect.Equal(Regex.Matches(glb, "\"crate\"").ToArray().Length, 37);
            Expect.Equal(Regex.Matches(glb, "VEC3").ToArray().Length, 1);
        }

        public static void ExportingAgainKeepsTheDesignersFile()
        {
            using var folder = new Folder();
            string path = Yard.Build(Yard.Sheet).Save(folder.Path, "yard");
            File.AppendAllText(path, "tick_hz = 60\n");
            WorldExport changed = Yard.Build(Yard.Sheet);
            changed.AddMarker("late", 1, new Vector3(1, 0, 1));
            changed.Save(folder.Path, "yard");
            Expect.Says(File.ReadAllText(path), "tick_hz = 60");
            Expect.Says(File.ReadAllText($"{folder.Path}/yard.scene.toml"), "\"late\"");
            Expect.Equal(Directory.GetFiles(folder.Path).Length, 3);
        }

        public static void OnlyANewSceneGetsTheNewestEdition()
        {
            float RadiusOfAGuard(string folder, params int[] editions)
            {
                var world = new WorldExport();
                world.AddCollider("floor", Yard.Sheet, Matrix4x4.CreateScale(20), Blocks.Both);
                for (int index = 0; index < editions.Length; index++)
                {
                    world.AddSpawner($"{index}", "guard", "", new Vector3(5 + index, 0, 5), 0, editions[index]);
                }
                using var match = new Hosted(new ServerConfig { WorldPath = world.Save(folder, "scene") });
                return match.Host.GetArchetype(match.Find("0").Archetype).Radius;
            }

            using var folder = new Folder();
            Expect.Near(RadiusOfAGuard($"{folder.Path}/new", Editions.Newest), 0.3f);
            Expect.Near(RadiusOfAGuard($"{folder.Path}/old", Editions.Newest, 1), 0.4f);
            File.WriteAllText($"{folder.Path}/scene.toml", "include = [\"scene.scene.toml\"]\n");  // as 1.0 wrote it
            Expect.Near(RadiusOfAGuard(folder.Path, Editions.Newest), 0.4f);
        }

        public static void ABadSceneIsRefusedByName()
        {
            using var folder = new Folder();
            WorldExport world = Yard.Build(Yard.Sheet);
            string Refusal(Action action) => Expect.Throws<InvalidDataException>(action).Message;
            Expect.Says(Refusal(() => world.AddSpawner("tall", "guard", "", default, 0)), "are named \"tall\"");
            Expect.Says(Refusal(() => world.AddMarker("A", 7, new Vector3(float.NaN))), "\"A 7\"");
            Expect.Says(Refusal(() => world.AddLink(new LinkEntry { Name = "vague" })), "\"vague\" a kind");
            world.AddHidingPlace("bin", Matrix4x4.Identity, default);
            Expect.Says(Refusal(() => world.AddHidingPlace("bin", Matrix4x4.Identity, default)), "Two hiding places");
            Expect.Says(Refusal(() => new WorldExport().Save(folder.Path, "empty")), "no collider");
            Expect.Equal(Directory.GetFiles(folder.Path).Length, 0);
        }

        public static void ALensHoldsAllOfItsProjections()
        {
            Lens lens = default;
            lens.Include(MathF.Sqrt(3) / 2, MathF.Sqrt(3), 0, 0);
            Expect.Near(lens.VerticalFovDeg, 60);
            Expect.Near(lens.Aspect, 2);
            lens.Include(2, 2, 0, -1);  // shifted down by half a screen
            Expect.Near(lens.VerticalFovDeg, 90);
            Expect.Near(lens.Aspect, 2 / MathF.Sqrt(3));
        }

        public static void AnimatorParametersAreFoundByName()
        {
            var hints = new AnimatorHints(default);
            (Func<float> opacity, Func<float> raging) = (hints.SourceOf("Opacity"), hints.SourceOf("Activity_raging"));
            hints.Follow(Fake.Of<Agent>(new { Opacity = 0.25f, Activity = new Name("raging") }));
            Expect.Equal((opacity(), raging()), (0.25f, 1f));
            hints.Follow(Fake.Of<Agent>(new { Opacity = 1f, Activity = new Name("raging on") }));
            Expect.Equal((opacity(), raging()), (1f, 0f));
            Expect.That(hints.SourceOf("Wetness") == null && hints.SourceOf("3") == null, "others to be the game's");
        }

        public static void AFigureMayClearThemAllWhileHeIsPosed()
        {
            var maker = new ClearingMaker();
            maker.Figures = new Figures<uint>(maker);
            maker.Figures.Draw(new[] { Fake.Of<Agent>(new { Id = 1u }), Fake.Of<Agent>(new { Id = 2u }) });
            Expect.Equal((maker.Spawned, maker.Destroyed), (1, 1));
        }

        public static void OnlyAClosedConvexMeshIsItsOwnHull()
        {
            Shape cube = Shape.Cube;
            Vector3[] seamed = cube.Corners.Select(corner => cube.Vertices[corner]).ToArray();
            Expect.That(Convexity.IsItsOwnHull(new Shape(seamed, Enumerable.Range(0, 36).ToArray())), "a cube");
            Expect.That(Convexity.IsItsOwnHull(Shape.Capsule(0.4f, 3)), "a capsule");
            Vector3[] dented = cube.Vertices.Select((vertex, index) => index == 0 ? vertex / 10 : vertex).ToArray();
            Expect.That(!Convexity.IsItsOwnHull(new Shape(dented, cube.Corners)), "a dent to be noticed");
            Expect.That(!Convexity.IsItsOwnHull(new Shape(cube.Vertices, cube.Corners.Skip(6).ToArray())), "a cup");
        }

        public static void AFreezeStopsTheStrideAndKeepsItsSpeed()
        {
            Archetype archetype = Fake.Of<Archetype>(new { RunSpeed = 6f, WindUpS = 0.4f, MaxHealth = 200f });
            Agent frozen = Fake.Of<Agent>(new { State = AgentState.Frozen, Gait = Gait.Run });
            var hints = new AnimatorHints(archetype);
            hints.Follow(frozen);
            Expect.Equal((hints[Hint.Speed], hints[Hint.StrideRate], hints[Hint.Frozen]), (6f, 0f, 1f));

            hints.Follow(Fake.Of<Agent>(new
            {
                Velocity = new Vector3(3, 0, 4),
                Health = 50f,
                AttackPhase = AttackPhase.WindUp,
                AttackTimeS = 0.1f,
            }));
            Expect.Equal((hints[Hint.StrideRate], hints[Hint.Health], hints[Hint.AttackProgress]), (1f, 0.25f, 0.25f));
            hints.Follow(frozen);
            Expect.Equal(hints[Hint.Speed], 5f);
            Expect.That(Enum.GetValues(typeof(Hint)).Cast<Hint>().All(hint => float.IsFinite(hints[hint])), "numbers");
        }

        /// <summary>By glTF's rule, so it is negative if the faces point inwards.</summary>
        private static float VolumeInFile(Shape shape, Matrix4x4 toWorld)
        {
            using var folder = new Folder();
            var world = new WorldExport();
            world.AddCollider("shape", shape, toWorld, Blocks.Both);
            world.Save(folder.Path, "one");
            using var file = new BinaryReader(File.OpenRead($"{folder.Path}/one.scene.glb"), Encoding.ASCII);
            file.BaseStream.Position = 12;
            file.BaseStream.Position = 28 + file.ReadInt32();

            Vector3[] vertices = shape.Vertices
                .Select(_ => new Vector3(file.ReadSingle(), file.ReadSingle(), file.ReadSingle())).ToArray();
            Vector3 Corner() => vertices[file.ReadInt32()];
            return Enumerable.Range(0, shape.Corners.Count / 3)
                .Sum(_ => Vector3.Dot(Corner(), Vector3.Cross(Corner(), Corner())) / 6);
        }

        /// <summary>As when a listener to an agent disables the Connection.</summary>
        private sealed class ClearingMaker : IFigureMaker<uint>
        {
            public Figures<uint> Figures { get; set; }
            public int Spawned { get; private set; }
            public int Destroyed { get; private set; }

            public uint Spawn(in Agent agent) => (uint)++Spawned;
            public void Pose(uint figure, in Agent agent) => Figures.Clear();
            public void Destroy(uint figure) => Destroyed++;
        }
    }
}
