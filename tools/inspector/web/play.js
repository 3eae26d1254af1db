// The visitor's keys and mouse. The client that they drive runs in the demo's process and talks to the server over
// UDP, as a game's does; a page cannot open such a socket itself.

import { element, input, isShortcut, setText } from "./dom.js";
import { ask, nextPaint, sleep } from "./server.js";

/** @import { Camera } from "./camera.js" */
/** @import { Frame, Visit } from "./types.js" */

/** By their place on the keyboard, whatever its layout. @type {Record<string, [number, number]>} */
const steps = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
/** @type {Record<string, string>} */
const deeds = { Space: "noise", KeyE: "door" };
const stances = ["ShiftLeft", "ShiftRight", "KeyC", "KeyQ"];

/** Each is shown until it has been done. @type {[string, (frame: Frame, you: string) => boolean][]} */
const lessons = [
  [
    "Point at the stalker: he cannot move while you watch him.",
    (frame, you) => frame.agents.some((agent) => agent.watchers?.includes(you)),
  ],
  [
    "He is frozen. Look away, or hold Q: once nobody is watching, he comes.",
    (frame, you) => !frame.agents.some((agent) => agent.watchers?.includes(you)),
  ],
  [
    "Walk into a guard's green cone, or make a noise with Space.",
    (frame, you) => frame.agents.some((agent) => !agent.watchers && agent.target === you),
  ],
  ["Add some lag: on your screen he still never moves while you watch.", () => false],
];

export class Play {
  /** @type {Visit | null} */
  visit = null;
  isPlaying = false;
  /** Why play ended against the visitor's will. */
  problem = "";
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {string[]} */
  #deeds = [];
  /** @type {[number, number] | null} */
  #pointer = null;
  /** Each life begins facing the stalker, and a mouse that is elsewhere must not turn them away from him at once. */
  #hasTakenOver = false;
  #lesson = 0;
  #key;
  #camera;
  /** @type {Promise<void>} */
  #driving = Promise.resolve();

  /**
   * @param {string} key
   * @param {Camera} camera
   */
  constructor(key, camera) {
    this.#key = key;
    this.#camera = camera;
    element("play").hidden = false;
    element("play").onclick = () => this.#setPlaying(!this.isPlaying);
    element("figures").addEventListener("pointermove", (event) => (this.#pointer = [event.offsetX, event.offsetY]));
    element("figures").addEventListener("pointerdown", () => (this.#hasTakenOver = true));
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
  }

  /**
   * @param {Frame} frame
   * @param {number} fullHealth
   */
  show(frame, fullHealth) {
    const { visit } = this;
    const isTaught = visit && (this.#hasTakenOver || this.#lesson > 0) && lessons[this.#lesson][1](frame, visit.player);
    if (isTaught) this.#lesson++;
    setText(
      element("coach"),
      !visit ? "Connecting…" : visit.is_dead ? "Caught. You will be back in a moment." : lessons[this.#lesson][0],
    );
    Object.assign(element("health"), { max: fullHealth, value: visit?.health ?? 0 });
    setText(element("health-text"), visit ? String(Math.ceil(visit.health)) : "");
    setText(element("round-trip"), visit ? `${Math.round(visit.round_trip_ms)} ms` : "");
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.problem = "";
    element("hud").hidden = !isPlaying;
    element("map").classList.toggle("playing", isPlaying);
    setText(element("play"), isPlaying ? "Leave" : "Play");
    element("play").blur();
    if (isPlaying) this.#driving = this.#driving.then(() => this.#drive());
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { code } = event;
    if (!this.isPlaying || !isShortcut(event) || !(code in steps || code in deeds || stances.includes(code))) return;
    event.preventDefault();
    this.#held.add(code);
    if (code in deeds && !event.repeat) this.#deeds.push(deeds[code]);
    if (code in steps) this.#hasTakenOver = true;
  }

  /**
   * The yaw that the mouse asks for, once it has the say.
   * @returns {Record<string, string | number>}
   */
  #aim() {
    if (!this.#pointer || !this.visit) return {};
    const [x, z] = this.#camera.toWorld(...this.#pointer);
    const yaw = (Math.atan2(x - this.visit.position[0], z - this.visit.position[2]) * 180) / Math.PI;
    this.#hasTakenOver ||= Math.cos(((yaw - this.visit.yaw_deg) * Math.PI) / 180) > 0.9;
    return this.#hasTakenOver ? { yaw_deg: yaw.toFixed(1), life: this.visit.life } : {};
  }

  #controls() {
    const held = this.#held;
    const pressed = [...held].filter((code) => code in steps).map((code) => steps[code]);
    return {
      x: pressed.reduce((sum, step) => sum + step[0], 0),
      z: pressed.reduce((sum, step) => sum + step[1], 0),
      running: held.has("ShiftLeft") || held.has("ShiftRight"),
      crouching: held.has("KeyC"),
      eyes_closed: held.has("KeyQ"),
      lag_ms: input("lag").value,
      deed: this.#deeds.shift() ?? "",
    };
  }

  async #drive() {
    try {
      while (this.isPlaying) {
        /** @type {Visit | null} */
        const visit = await ask("play", { key: this.#key, ...this.#controls(), ...this.#aim() });
        if (visit?.life !== this.visit?.life) this.#hasTakenOver = false;
        this.visit = visit;
        await Promise.all([sleep(15), nextPaint()]);
      }
      await ask("play", { key: this.#key, deed: "leave" });
    } catch (error) {
      this.#setPlaying(false);
      this.problem = error instanceof Error ? error.message : String(error);
    }
    this.visit = null;
  }
}
