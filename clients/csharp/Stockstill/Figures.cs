#nullable enable
using System;
using System.Collections.Generic;

namespace Stockstill
{
    /// <summary>How an engine makes, poses and destroys whatever it draws for an agent.</summary>
    public interface IFigureMaker<TFigure>
    {
        TFigure Spawn(in Agent agent);
        void Pose(TFigure figure, in Agent agent);
        void Destroy(TFigure figure);
    }

    /// <summary>
    /// Keeps one figure for each agent. It follows the list of agents and not the events, so it is right after a
    /// late start, a reconnect or a <see cref="Clear"/>.
    /// </summary>
    public sealed class Figures<TFigure>
    {
        private readonly IFigureMaker<TFigure> maker;
        private readonly Dictionary<uint, TFigure> figures = new();
        private readonly HashSet<uint> present = new();
        private readonly List<uint> gone = new();
        private uint draws;

        public Figures(IFigureMaker<TFigure> maker) => this.maker = maker;

        public bool TryFind(uint agent, out TFigure figure) => figures.TryGetValue(agent, out figure);

        /// <summary>Call it after each update of the client, with <see cref="Client.Agents"/>.</summary>
        public void Draw(ReadOnlySpan<Agent> agents)
        {
            uint draw = ++draws;
            present.Clear();
            foreach (ref readonly Agent agent in agents)
            {
                present.Add(agent.Id);
                if (!figures.TryGetValue(agent.Id, out TFigure figure))
                {
                    figures[agent.Id] = figure = maker.Spawn(agent);
                }
                maker.Pose(figure, agent);
                if (draw != draws) return;  // the maker has called Clear
            }
            if (figures.Count > present.Count) DestroyAbsent();
        }

        /// <summary>Destroys them all. The next <see cref="Draw"/> spawns them afresh.</summary>
        public void Clear() => Draw(ReadOnlySpan<Agent>.Empty);

        private void DestroyAbsent()
        {
            gone.Clear();
            foreach (uint id in figures.Keys)
            {
                if (!present.Contains(id)) gone.Add(id);
            }
            foreach (uint id in gone)
            {
                if (figures.Remove(id, out TFigure figure)) maker.Destroy(figure);
            }
        }
    }
}
