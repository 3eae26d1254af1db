// One floor's ground, navmesh and walls, made into paths once so that panning only has to paint them.

import { palette } from "./palette.js";
import { Shadows } from "./shadows.js";

/** @import { Ink, Pen } from "./pen.js" */
/** @import { Floor, Plan, Wall } from "./types.js" */
/** @typedef {{path: Path2D, x0: number, z0: number, x1: number, z1: number}} Tile */

/** Above this many numbers a plan is cut into tiles, and those off the screen are skipped. */
const largePlan = 40_000;
const tileSize = 64;
const shadeStep = 0.25;

class Shapes {
  /** @type {Map<string, Tile>} */
  #tiles = new Map();

  /** @param {boolean} isTiled */
  constructor(isTiled) {
    this.isTiled = isTiled;
  }

  /** @param {number[]} points X and Z in turn. */
  add(points) {
    const key = this.isTiled ? `${Math.floor(points[0] / tileSize)} ${Math.floor(points[1] / tileSize)}` : "";
    const tile = this.#tiles.get(key) ?? {
      path: new Path2D(),
      x0: Infinity,
      z0: Infinity,
      x1: -Infinity,
      z1: -Infinity,
    };
    this.#tiles.set(key, tile);
    tile.path.moveTo(points[0], points[1]);
    for (let at = 0; at < points.length; at += 2) {
      const [x, z] = [points[at], points[at + 1]];
      tile.path.lineTo(x, z);
      [tile.x0, tile.x1] = [Math.min(tile.x0, x), Math.max(tile.x1, x)];
      [tile.z0, tile.z1] = [Math.min(tile.z0, z), Math.max(tile.z1, z)];
    }
  }

  /**
   * @param {number[]} triangles
   * @param {number} at
   */
  addTriangle(triangles, at) {
    this.add([...triangles.slice(at, at + 6), triangles[at], triangles[at + 1]]);
  }

  /**
   * @param {Pen} pen
   * @param {Ink} ink
   */
  paint(pen, ink) {
    const { x0, z0, x1, z1 } = pen.camera.box();
    for (const tile of this.#tiles.values()) {
      if (tile.x1 >= x0 && tile.x0 <= x1 && tile.z1 >= z0 && tile.z0 <= z1) pen.paint(tile.path, ink);
    }
  }
}

/**
 * Lighter for what stands on the floor, darker for what lies below it.
 * @param {number} rise
 */
function groundColour(rise) {
  const lightness = rise > 0 ? Math.min(13 + 13 * rise, 32) : Math.max(13 + 1.5 * rise, 8.5);
  return `hsl(215 24% ${lightness}%)`;
}

export class FloorPlan {
  /**
   * @param {Plan} plan
   * @param {Floor} floor
   */
  constructor(plan, floor) {
    this.isLarge = plan.reachable.length + plan.elsewhere.length + plan.ground.length > largePlan;
    this.shadows = new Shadows(plan.walls);
    this.ground = this.#shade(plan.ground, floor);
    this.reachable = this.#triangles(plan.reachable);
    this.cutOff = this.#triangles(plan.cut_off);
    this.elsewhere = this.#triangles(plan.elsewhere);
    this.solids = this.#outlines(plan.walls, (wall) => wall.is_opaque && wall.is_solid && wall.is_solid_inside);
    this.walls = this.#outlines(plan.walls, (wall) => wall.is_opaque && wall.is_solid);
    this.glass = this.#outlines(plan.walls, (wall) => !wall.is_opaque);
    this.curtains = this.#outlines(plan.walls, (wall) => !wall.is_solid);
  }

  /**
   * @param {Pen} pen
   * @param {boolean} showsNavmesh
   */
  draw(pen, showsNavmesh) {
    this.elsewhere.paint(pen, { fill: palette.elsewhere });
    for (const [rise, shapes] of this.ground) shapes.paint(pen, { fill: groundColour(rise) });
    this.solids.paint(pen, { fill: palette.solid });
    if (showsNavmesh) {
      this.reachable.paint(pen, {
        fill: palette.walkable,
        stroke: pen.camera.scale > 4 ? palette.meshEdge : undefined,
        width: 0.7,
      });
      this.cutOff.paint(pen, { fill: palette.cutOff, alpha: 0.6 });
    }
    this.walls.paint(pen, { stroke: palette.wall, width: Math.min(1.2, pen.camera.scale / 2) });
    this.glass.paint(pen, { fill: `${palette.glass}50`, stroke: palette.glass, width: 1.2 });
    this.curtains.paint(pen, { stroke: palette.curtain, width: 1.5, dash: [3, 3] });
  }

  /**
   * The ground in steps of height, lowest first.
   * @param {number[]} triangles
   * @param {Floor} floor
   */
  #shade(triangles, floor) {
    /** @type {Map<number, Shapes>} */
    const steps = new Map();
    for (let at = 0; at < triangles.length; at += 7) {
      const rise = Math.round((triangles[at + 6] - floor.height_m) / shadeStep) * shadeStep;
      if (!steps.has(rise)) steps.set(rise, new Shapes(this.isLarge));
      steps.get(rise)?.addTriangle(triangles, at);
    }
    return [...steps].sort(([a], [b]) => a - b);
  }

  /** @param {number[]} triangles */
  #triangles(triangles) {
    const shapes = new Shapes(this.isLarge);
    for (let at = 0; at < triangles.length; at += 7) shapes.addTriangle(triangles, at);
    return shapes;
  }

  /**
   * @param {Wall[]} walls
   * @param {(wall: Wall) => boolean} isWanted
   */
  #outlines(walls, isWanted) {
    const shapes = new Shapes(this.isLarge);
    for (const wall of walls.filter(isWanted)) shapes.add(wall.points);
    return shapes;
  }
}
