using UnityEditor;
using UnityEngine;

namespace Stockstill.Unity
{
    /// <summary>Draws markers, spawners and doors in the Scene view.</summary>
    internal static class SceneGizmos
    {
        private const GizmoType Always = GizmoType.Selected | GizmoType.NonSelected | GizmoType.Pickable;
        private const float MarkerRadius = 0.3f;

        private static readonly Color SpawnerColour = new(1, 0.5f, 0.2f, 0.5f);
        private static readonly Color DoorColour = new(0.4f, 1, 0.4f);
        private static GUIStyle labelStyle;

        [DrawGizmo(Always)]
        private static void Draw(StockstillMarker marker, GizmoType _)
        {
            Vector3 position = marker.transform.position;
            Gizmos.color = marker.colour;
            Gizmos.DrawSphere(position, MarkerRadius);
            if (marker.setsFacing) Gizmos.DrawRay(position, marker.transform.forward);
            Label(position + 2 * MarkerRadius * Vector3.up, $"{marker.route.Trim()} {marker.order}");
        }

        [DrawGizmo(Always)]
        private static void Draw(StockstillSpawner spawner, GizmoType _)
        {
            var body = new Vector3(0.8f, 1.8f, 0.8f);
            Vector3 middle = spawner.transform.position + body.y / 2 * Vector3.up;
            Gizmos.color = SpawnerColour;
            Gizmos.DrawCube(middle, body);
            Gizmos.DrawRay(middle, spawner.transform.forward);
            Label(middle + 0.7f * body.y * Vector3.up, $"{spawner.name} ({spawner.archetype}) {spawner.route}");
        }

        [DrawGizmo(Always)]
        private static void Draw(StockstillDoor door, GizmoType _)
        {
            Gizmos.color = DoorColour;
            Gizmos.matrix = door.transform.localToWorldMatrix;
            Gizmos.DrawWireCube(door.centre, door.size);
            Gizmos.matrix = Matrix4x4.identity;
        }

        private static void Label(Vector3 position, string text)
        {
            labelStyle ??= new GUIStyle { richText = false, normal = { textColor = Color.yellow } };
            Handles.Label(position, text, labelStyle);
        }
    }
}
