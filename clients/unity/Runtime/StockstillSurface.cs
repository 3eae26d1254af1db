using UnityEngine;

namespace Stockstill.Unity
{
    /// <summary>Says what the colliders on this object and below it stop. The nearest one up the tree counts.</summary>
    [AddComponentMenu("Stockstill/Surface"), DisallowMultipleComponent]
    public sealed class StockstillSurface : MonoBehaviour
    {
        [Tooltip("Movement for glass and invisible walls; Sight for curtains and foliage.")]
        public Blocks blocks = Blocks.Movement;
    }
}
