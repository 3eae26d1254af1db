using UnityEngine;

namespace Stockstill.Unity
{
    /// <summary>Only the type changes: the library already works in Unity's axes.</summary>
    public static class Vectors
    {
        public static Vector3 ToUnity(this System.Numerics.Vector3 v) => new(v.X, v.Y, v.Z);

        public static System.Numerics.Vector3 ToNumerics(this Vector3 v) => new(v.x, v.y, v.z);
    }
}
