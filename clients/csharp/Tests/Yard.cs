using System;
using System.Numerics;
using Stockstill.Unity;

namespace Stockstill.Tests
{
    /// <summary>
    /// A scene in Unity's axes with no symmetry: all of it lies at positive X and Z, and its floors are single
    /// sheets, so that a mirrored axis or a flipped face leaves a marker with nothing to stand on.
    /// </summary>
    internal static class Yard
    {
        public const string DoorName = "the \"back\" door\\é";
        public const float DoorYawDeg = 30;

        public static readonly Vector3 DoorCentre = new(8, 1.05f, 16);
        public static readonly Vector3 DoorSize = new(1.4f, 2.1f, 0.2f);
        public static readonly Vector3 StalkerStart = new(36, 0, 6);

        public static readonly Shape Sheet = Shape.Grid(2, 2, (x, z) => new Vector3(x, 0, z), (_, _) => true);

        public static Matrix4x4 Place(Vector3 scale, float yawDeg, Vector3 position) => Matrix4x4.CreateScale(scale) *
            Matrix4x4.CreateRotationY(yawDeg * MathF.PI / 180) * Matrix4x4.CreateTranslation(position);

        public static WorldExport Build(Shape floor)
        {
            var world = new WorldExport();
            world.AddCollider("floor", floor, Place(new(40, 1, 20), 0, new(0, 0, 0)), Blocks.Both);
            world.AddCollider("mirrored", floor, Place(new(-10, 1, 10), 0, new(60, 2, 0)), Blocks.Both);
            world.AddCollider("turned", floor, Place(new(10, 1, 4), 90, new(70, 0, 20)), Blocks.Both);
            Matrix4x4 sheared = Place(new(-8, 1, 8), 45, default) * Place(new(2, 1, 1), 0, new(100, 0, 10));
            world.AddCollider("sheared", floor, sheared, Blocks.Both);
            world.AddCollider("Door_\"frame\"\n", Shape.Cube, Place(new(4, 1, 4), 0, new(30, 0.5f, 16)), Blocks.Both);
            world.AddCollider("pane", Shape.Cube, Place(new(0.1f, 3, 6), 0, new(6, 1.5f, 6)), Blocks.Movement);
            world.AddCollider("curtain", Shape.Cube, Place(new(3, 3, 0.1f), 0, new(16, 1.5f, 18)), Blocks.Sight);
            world.AddCollider("column", Shape.Capsule(0.4f, 3), Place(Vector3.One, 0, new(20, 1.5f, 16)), Blocks.Both);
            world.AddDoor(DoorName, Place(DoorSize, DoorYawDeg, DoorCentre), DoorState.Locked);
            // As a model from Blender stands: on its Z axis.
            Matrix4x4 tipped = Matrix4x4.CreateScale(0.2f, 1.4f, 2.1f) * Matrix4x4.CreateRotationX(MathF.PI / 2);
            world.AddDoor("tipped", tipped * Matrix4x4.CreateTranslation(12, 1.05f, 16), DoorState.Open);

            Vector3[] posts = { new(55.5f, 2, 5), new(72, 0, 13), new(100, 0, 15.5f), new(30, 1, 16) };
            for (int post = 0; post < posts.Length; post++)
            {
                world.AddMarker($"post {post}", -1, posts[post], waitS: 0.5f, yawDeg: -12.5f);
            }
            world.AddSpawner("tall", "stalker", "", StalkerStart, -90);
            return world;
        }
    }
}
