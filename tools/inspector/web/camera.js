// Where the map looks. It looks straight down, so X runs to the right and Z down the screen.

/** @import { Point } from "./types.js" */

const leastScale = 0.01;
const greatestScale = 300;

export class Camera {
  x = 0;
  z = 0;
  /** Pixels to a metre. */
  scale = 20;
  width = 1;
  height = 1;

  /** @param {Point} point */
  toScreen([x, , z]) {
    return [(x - this.x) * this.scale + this.width / 2, (z - this.z) * this.scale + this.height / 2];
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  toWorld(left, top) {
    return [this.x + (left - this.width / 2) / this.scale, this.z + (top - this.height / 2) / this.scale];
  }

  /** What is on the screen, and that many metres around it. */
  box(margin = 0) {
    const across = this.width / 2 / this.scale + margin;
    const down = this.height / 2 / this.scale + margin;
    return { x0: this.x - across, z0: this.z - down, x1: this.x + across, z1: this.z + down };
  }

  /**
   * @param {Point} point
   * @param {number} margin
   */
  shows([x, , z], margin) {
    const { x0, z0, x1, z1 } = this.box(margin);
    return x >= x0 && x <= x1 && z >= z0 && z <= z1;
  }

  /** Keeps the given pixel over the same spot. */
  zoom(factor = 1, left = this.width / 2, top = this.height / 2) {
    const [x, z] = this.toWorld(left, top);
    this.scale = Math.min(Math.max(this.scale * factor, leastScale), greatestScale);
    const [movedX, movedZ] = this.toWorld(left, top);
    this.x += x - movedX;
    this.z += z - movedZ;
  }

  /**
   * @param {Point} low
   * @param {Point} high
   */
  fit(low, high) {
    this.x = (low[0] + high[0]) / 2;
    this.z = (low[2] + high[2]) / 2;
    this.scale = Math.min((this.width - 40) / (high[0] - low[0] + 1), (this.height - 100) / (high[2] - low[2] + 1));
    this.zoom();
  }
}
