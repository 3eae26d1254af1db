using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Stockstill.Unity
{
    /// <summary>Triangles in Unity's axes, wound as Unity winds them. Any number of instances can share one.</summary>
    public sealed class Shape
    {
        private const int CapsuleSides = 12;
        private const int CapsuleCapRings = 3;

        public Shape(IReadOnlyList<Vector3> vertices, IReadOnlyList<int> corners)
        {
            Vertices = vertices;
            Corners = corners;
        }

        public IReadOnlyList<Vector3> Vertices { get; }

        /// <summary>Three indices of vertices for each triangle.</summary>
        public IReadOnlyList<int> Corners { get; }

        /// <summary>One unit a side, about the origin.</summary>
        public static Shape Cube { get; } = MakeCube();

        /// <summary>Upright, about the origin. With a height of two radii or less it is a sphere.</summary>
        public static Shape Capsule(float radius, float height)
        {
            float halfShaft = Math.Max(height / 2 - radius, 0);
            const int rings = 2 * (CapsuleCapRings + 1);
            return Grid(CapsuleSides + 1, rings, (side, ring) =>
            {
                bool isTop = ring > CapsuleCapRings;
                float latitude = (ring - CapsuleCapRings - (isTop ? 1 : 0)) * MathF.PI / 2 / CapsuleCapRings;
                float longitude = side % CapsuleSides * 2 * MathF.PI / CapsuleSides;
                float across = radius * MathF.Cos(latitude);
                float y = radius * MathF.Sin(latitude) + (isTop ? halfShaft : -halfShaft);
                return new Vector3(across * MathF.Cos(longitude), y, across * MathF.Sin(longitude));
            }, (_, _) => true);
        }

        /// <summary>A sheet, which faces up if its columns run along X and its rows along Z.</summary>
        public static Shape Grid(int columns, int rows, Func<int, int, Vector3> point, Func<int, int, bool> hasCell)
        {
            var vertices = new List<Vector3>(columns * rows);
            var corners = new List<int>();
            for (int row = 0; row < rows; row++)
            {
                for (int column = 0; column < columns; column++)
                {
                    int at = vertices.Count;
                    vertices.Add(point(column, row));
                    if (row + 1 == rows || column + 1 == columns || !hasCell(column, row)) continue;
                    AddQuad(corners, at, at + columns, at + columns + 1, at + 1);
                }
            }
            return new Shape(vertices, corners);
        }

        /// <summary>A copy with the matrix applied, which still faces the same side if that mirrors it.</summary>
        public Shape Transformed(Matrix4x4 matrix)
        {
            Vector3[] vertices = Vertices.Select(vertex => Vector3.Transform(vertex, matrix)).ToArray();
            return new Shape(vertices, matrix.GetDeterminant() < 0 ? Corners.Reverse().ToArray() : Corners);
        }

        private static Shape MakeCube()
        {
            var vertices = new Vector3[8];
            for (int bits = 0; bits < vertices.Length; bits++)
            {
                vertices[bits] = new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2) - new Vector3(0.5f);
            }
            var corners = new List<int>();
            for (int axis = 0; axis < 3; axis++)
            {
                (int far, int u, int v) = (1 << axis, 1 << ((axis + 1) % 3), 1 << ((axis + 2) % 3));
                AddQuad(corners, 0, v, u + v, u);
                AddQuad(corners, far, far + u, far + u + v, far + v);
            }
            return new Shape(vertices, corners);
        }

        private static void AddQuad(List<int> corners, int a, int b, int c, int d) =>
            corners.AddRange(new[] { a, b, c, a, c, d });
    }
}
