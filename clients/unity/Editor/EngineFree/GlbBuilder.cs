using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;

namespace Stockstill.Unity
{
    /// <summary>Writes instances of shapes as a binary glTF, each shape's triangles only once.</summary>
    internal sealed class GlbBuilder
    {
        // glTF is right-handed: Unity's own exporters mirror X, and so does the server for typed positions.
        private static readonly Matrix4x4 Mirror = Matrix4x4.CreateScale(-1, 1, 1);

        private readonly List<Shape> shapes = new();
        private readonly Dictionary<Shape, int> shapeIndices = new();
        private readonly List<string> materials = new();
        private readonly List<string> meshes = new();
        private readonly Dictionary<(Shape, string), int> meshIndices = new();
        private readonly List<string> nodes = new();

        public int InstanceCount => nodes.Count;

        public bool Uses(string material) => materials.Contains(material);

        public void Add(string name, Shape shape, Matrix4x4 toWorld, string material)
        {
            if (!IsPlain(toWorld)) (shape, toWorld) = (shape.Transformed(toWorld), Matrix4x4.Identity);
            string matrix = Numbers(Elements(Mirror * toWorld * Mirror));
            nodes.Add($"{{\"name\":{Literal.Of(name)},\"mesh\":{MeshOf(shape, material)},\"matrix\":{matrix}}}");
        }

        public byte[] ToBytes()
        {
            using var binary = new BinaryWriter(new MemoryStream());
            var views = new List<string>();
            var accessors = new List<string>();
            foreach (Shape shape in shapes) Write(shape.Transformed(Mirror), binary, views, accessors);
            byte[] data = ((MemoryStream)binary.BaseStream).ToArray();

            string json = "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Stockstill for Unity\"},\"scene\":0," +
                $"\"scenes\":[{{\"nodes\":{List(Enumerable.Range(0, nodes.Count).Select(Literal.Of))}}}]," +
                $"\"nodes\":{List(nodes)},\"meshes\":{List(meshes)}," +
                $"\"materials\":{List(materials.Select(name => $"{{\"name\":{Literal.Of(name)}}}"))}," +
                $"\"accessors\":{List(accessors)},\"bufferViews\":{List(views)}," +
                $"\"buffers\":[{{\"byteLength\":{data.Length}}}]}}";
            return Pack(json, data);
        }

        /// <summary>Rows in this order are glTF's columns.</summary>
        public static float[] Elements(Matrix4x4 m) => new[]
        {
            m.M11, m.M12, m.M13, m.M14, m.M21, m.M22, m.M23, m.M24,
            m.M31, m.M32, m.M33, m.M34, m.M41, m.M42, m.M43, m.M44,
        };

        /// <summary>A glTF node may be neither flat nor sheared, as a stretched parent shears a child.</summary>
        private static bool IsPlain(Matrix4x4 matrix)
        {
            Vector3 Along(Vector3 axis) => Vector3.Normalize(Vector3.TransformNormal(axis, matrix));
            bool AreSquare(Vector3 a, Vector3 b) => Math.Abs(Vector3.Dot(Along(a), Along(b))) < 1e-5f;
            return AreSquare(Vector3.UnitX, Vector3.UnitY) && AreSquare(Vector3.UnitY, Vector3.UnitZ) &&
                AreSquare(Vector3.UnitZ, Vector3.UnitX);
        }

        private static string List(IEnumerable<string> items) => $"[{string.Join(",", items)}]";

        private static string Numbers(params float[] numbers) => List(numbers.Select(Literal.Exact));

        private static void Write(Shape shape, BinaryWriter binary, List<string> views, List<string> accessors)
        {
            void Describe(int count, int bytesEach, string format)
            {
                accessors.Add($"{{\"bufferView\":{views.Count},\"count\":{count},{format}}}");
                long offset = binary.BaseStream.Position;
                views.Add($"{{\"buffer\":0,\"byteOffset\":{offset},\"byteLength\":{count * bytesEach}}}");
            }

            Vector3 min = shape.Vertices.Aggregate(Vector3.Min);
            Vector3 max = shape.Vertices.Aggregate(Vector3.Max);
            string bounds = $"\"min\":{Numbers(min.X, min.Y, min.Z)},\"max\":{Numbers(max.X, max.Y, max.Z)}";
            Describe(shape.Vertices.Count, 3 * sizeof(float), $"\"type\":\"VEC3\",\"componentType\":5126,{bounds}");
            foreach (Vector3 vertex in shape.Vertices)
            {
                binary.Write(vertex.X);
                binary.Write(vertex.Y);
                binary.Write(vertex.Z);
            }
            Describe(shape.Corners.Count, sizeof(int), "\"type\":\"SCALAR\",\"componentType\":5125");
            foreach (int corner in shape.Corners) binary.Write(corner);
        }

        private static byte[] Pack(string json, byte[] data)
        {
            const int headerBytes = 12 + 2 * 8;
            int padding = -Encoding.UTF8.GetByteCount(json) & 3;
            byte[] text = Encoding.UTF8.GetBytes(json + new string(' ', padding));

            using var file = new BinaryWriter(new MemoryStream());
            file.Write("glTF".ToCharArray());
            file.Write(2);
            file.Write(headerBytes + text.Length + data.Length);
            foreach ((string type, byte[] chunk) in new[] { ("JSON", text), ("BIN\0", data) })
            {
                file.Write(chunk.Length);
                file.Write(type.ToCharArray());
                file.Write(chunk);
            }
            return ((MemoryStream)file.BaseStream).ToArray();
        }

        private int MeshOf(Shape shape, string material)
        {
            if (!meshIndices.TryAdd((shape, material), meshes.Count)) return meshIndices[(shape, material)];
            if (shapeIndices.TryAdd(shape, shapes.Count)) shapes.Add(shape);
            if (!Uses(material)) materials.Add(material);

            int accessor = 2 * shapeIndices[shape];
            meshes.Add($"{{\"primitives\":[{{\"attributes\":{{\"POSITION\":{accessor}}},\"indices\":{accessor + 1}," +
                $"\"material\":{materials.IndexOf(material)}}}]}}");
            return meshes.Count - 1;
        }
    }
}
