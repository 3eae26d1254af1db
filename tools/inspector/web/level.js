// One edition of the level: its scene, and the plans of the floors that have been looked at.

import { FloorPlan } from "./floor_plan.js";
import { ask } from "./server.js";

/** @import { Agent, Scene } from "./types.js" */

export class Level {
  /** @type {Map<string, FloorPlan>} */
  #plans = new Map();

  /**
   * @param {number} edition
   * @param {Scene} scene
   */
  constructor(edition, scene) {
    this.edition = edition;
    this.scene = scene;
  }

  /** @param {number} edition */
  static async load(edition) {
    return new Level(edition, await ask("scene", { edition }));
  }

  /**
   * @param {number} floor
   * @param {number} surface Which body's navmesh.
   */
  async plan(floor, surface) {
    const key = `${floor} ${surface}`;
    const plan =
      this.#plans.get(key) ??
      new FloorPlan(await ask("plan", { edition: this.edition, floor, surface }), this.scene.floors[floor]);
    this.#plans.set(key, plan);
    return plan;
  }

  /** @param {number} height */
  floorAt(height) {
    return Math.max(
      this.scene.floors.findIndex((floor) => height < floor.to_m),
      0,
    );
  }

  /** @param {Pick<Agent, "kind">} agent */
  kindOf(agent) {
    return this.scene.kinds[agent.kind] ?? this.scene.kinds[0];
  }
}
