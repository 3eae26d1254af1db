using System;
using System.Collections.Generic;
using UnityEngine;

namespace Stockstill.Unity
{
    [Serializable]
    public struct AgentPrefab
    {
        [Tooltip("Its name in the world file. \"guard\" and \"stalker\" also serve any other of that behaviour.")]
        public string archetype;
        public StockstillAgent prefab;
    }

    /// <summary>Spawns each agent's prefab on this machine alone, as a child of the connection.</summary>
    internal sealed class PrefabMaker : IFigureMaker<StockstillAgent>
    {
        private readonly StockstillConnection connection;
        private readonly HashSet<string> reported = new();

        public PrefabMaker(StockstillConnection connection) => this.connection = connection;

        public StockstillAgent Spawn(in Agent agent)
        {
            Archetype archetype = connection.Client.GetArchetype(agent.Archetype);
            string archetypeName = archetype.Name.ToString();
            StockstillAgent prefab = Find(archetypeName);
            if (prefab == null) prefab = Find(agent.Behaviour.ToString());
            if (prefab == null)
            {
                if (reported.Add(archetypeName))
                {
                    Debug.LogError($"Stockstill: add a prefab for \"{archetypeName}\" to Prefabs.", connection);
                }
                return null;
            }

            StockstillAgent figure = UnityEngine.Object.Instantiate(
                prefab, agent.Position.ToUnity(), Quaternion.Euler(0, agent.YawDeg, 0), connection.transform);
            figure.name = agent.Name.ToString();
            figure.Bind(connection, archetype, agent);
            return figure;
        }

        public void Pose(StockstillAgent figure, in Agent agent)
        {
            if (figure != null) figure.Pose(agent);
        }

        public void Destroy(StockstillAgent figure)
        {
            if (figure != null) UnityEngine.Object.Destroy(figure.gameObject);
        }

        private StockstillAgent Find(string archetype)
        {
            foreach (AgentPrefab entry in connection.prefabs)
            {
                if (string.Equals(entry.archetype, archetype, StringComparison.OrdinalIgnoreCase)) return entry.prefab;
            }
            return null;
        }
    }
}
