using UnityEngine;

namespace Stockstill.Unity
{
    /// <summary>A stop on a patrol route. Only the exporter reads it, and only the Scene view shows it.</summary>
    [AddComponentMenu("Stockstill/Marker"), DisallowMultipleComponent]
    public sealed class StockstillMarker : MonoBehaviour
    {
        public string route = "A";
        [Tooltip("A route is its markers sorted by this. Gaps are fine.")]
        public int order = 1;

        [Tooltip("How long he waits here. Negative leaves it to his archetype.")]
        public float waitSeconds = -1;
        [Tooltip("Whether he turns to this object's +Z while he waits.")]
        public bool setsFacing;

        public Color colour = new(0.68f, 0.85f, 0.9f, 0.8f);
    }
}
