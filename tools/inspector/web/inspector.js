// Holds what the user has chosen, asks the server for frames to match, and hands each to the map and the panels.

import { element, input, isShortcut } from "./dom.js";
import { listenToGestures } from "./gestures.js";
import { Level } from "./level.js";
import { MapView } from "./map.js";
import { palette } from "./palette.js";
import { showEvents, showFloors, showHeader, showRoster, showStatus, showTickTimes } from "./panels.js";
import { Play } from "./play.js";
import { showSelection } from "./selection_panel.js";
import { ask } from "./server.js";
import { Transport } from "./transport.js";

/** @import { Frame, Point, Session } from "./types.js" */

/** Agents this far off the screen are still sent, since their sight reaches onto it. */
const sightMargin = 20;
const closeScale = 16;

export class Inspector {
  #map = new MapView();
  /** @type {Level | null} */
  #level = null;
  #floor = 0;
  #selected = 0;
  /** The selected agent is to be brought into view, when his position arrives. */
  #isSeeking = false;
  #isStale = true;
  #session;
  #transport;
  #play;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#transport = session.timeline && new Transport(session.timeline, () => this.#refresh());
    this.#play = session.play_key ? new Play(session.play_key, this.#map.camera) : null;
    this.#listen();
    this.#readAddress();
  }

  /** Fetches and shows one frame, unless a paused recording already shows the one that is wanted. */
  async update() {
    if (this.#transport && !this.#transport.isRunning && !this.#isStale) return;
    this.#transport?.advance();
    this.#isStale = false;
    /** @type {Frame | null} */
    const frame = await ask("frame", {
      ...(this.#level && this.#map.camera.box(sightMargin)),
      tick: this.#transport?.tick ?? 0,
      agent: this.#selected,
      search: input("search").value.trim(),
      routine: input("routine").checked,
      only_his: input("only-his").checked && this.#selected !== 0,
    });
    if (frame) await this.#show(frame);
    else if (!this.#level) showStatus("loading", palette.quiet, "");
  }

  /** @param {Frame} frame */
  async #show(frame) {
    const level = await this.#levelFor(frame);
    const agent = frame.agents.find(({ id }) => id === this.#selected);
    const visit = this.#play?.visit ?? null;
    if (visit && !this.#map.picture?.visit) this.#welcome(frame);
    if (visit) this.#keepInView(level, visit.position);
    else if (agent && input("follow").checked) this.#centreOn(level, agent.position);
    else if (agent && this.#isSeeking) this.#seek(level, agent.position);

    const floor = this.#floor;
    const plan = await level.plan(floor, agent ? level.kindOf(agent).surface : 0);
    const layers = Object.fromEntries(
      [...element("layers").querySelectorAll("input")].map((box) => [box.name, box.checked]),
    );
    this.#map.picture = { level, floor, plan, frame, visit, layers };
    this.#map.redraw();
    this.#showPanels(frame, level);
  }

  /**
   * @param {Frame} frame
   * @param {Level} level
   */
  #showPanels(frame, level) {
    const { timeline } = this.#session;
    const status = frame.is_paused ? "match paused" : timeline ? "recording" : "live";
    showStatus(status, timeline ? palette.stalker : palette.calm, timeline?.warning ?? this.#play?.problem ?? "");
    showHeader(frame, timeline ? `${level.scene.name} · ${timeline.name}` : level.scene.name);
    showFloors(level.scene.floors, this.#floor, (floor) => this.#chooseFloor(floor));
    showSelection(frame, level);
    showRoster(frame, (agent) => this.#select(agent, true));
    showEvents(frame, (agent, tick) => {
      this.#transport?.seek(tick);
      if (agent) this.#select(agent, true);
    });
    showTickTimes(frame);
    if (this.#play?.isPlaying) this.#play.show(frame, level.scene.player_health);
  }

  /** @param {Frame} frame */
  async #levelFor(frame) {
    if (this.#level?.edition === frame.edition) return this.#level;
    const level = await Level.load(frame.edition);
    if (!this.#level) {
      this.#map.camera.fit(level.scene.low, level.scene.high);
      const floors = frame.agents.map((agent) => level.floorAt(agent.position[1]));
      const headcounts = level.scene.floors.map((_, floor) => floors.filter((other) => other === floor).length);
      this.#floor = headcounts.indexOf(Math.max(...headcounts));
    }
    this.#floor = Math.min(this.#floor, level.scene.floors.length - 1);
    return (this.#level = level);
  }

  /**
   * @param {Level} level
   * @param {Point} position
   */
  #centreOn(level, [x, y, z]) {
    Object.assign(this.#map.camera, { x, z });
    this.#floor = level.floorAt(y);
  }

  /**
   * @param {Level} level
   * @param {Point} position
   */
  #seek(level, position) {
    const { camera } = this.#map;
    this.#floor = level.floorAt(position[1]);
    this.#isSeeking = false;
    if (camera.shows(position, 0) && camera.scale > closeScale / 2) return;
    camera.scale = Math.max(camera.scale, closeScale);
    this.#centreOn(level, position);
    this.#refresh();
  }

  /**
   * A visitor who has just arrived gets a close view, and the stalker's panel to say why he does what he does.
   * @param {Frame} frame
   */
  #welcome(frame) {
    this.#map.camera.scale = Math.max(this.#map.camera.scale, closeScale);
    this.#selected ||= frame.agents.find((agent) => agent.watchers)?.id ?? 0;
  }

  /**
   * Scrolls only near the edge: a map that holds still is easier to aim on.
   * @param {Level} level
   * @param {Point} position
   */
  #keepInView(level, [x, y, z]) {
    const { camera } = this.#map;
    const [across, down] = [camera.width, camera.height].map((size) => (0.3 * size) / camera.scale);
    camera.x = Math.min(Math.max(camera.x, x - across), x + across);
    camera.z = Math.min(Math.max(camera.z, z - down), z + down);
    this.#floor = level.floorAt(y);
  }

  /**
   * @param {number} agent 0 for nobody.
   * @param {boolean} seeksHim
   */
  #select(agent, seeksHim) {
    this.#selected = agent;
    this.#isSeeking = seeksHim;
    this.#refresh();
  }

  /** @param {number} floor */
  #chooseFloor(floor) {
    if (!this.#level?.scene.floors[floor]) return;
    this.#floor = floor;
    input("follow").checked = false;
    this.#refresh();
  }

  #refresh() {
    this.#isStale = true;
    this.#map.redraw();
  }

  #listen() {
    listenToGestures(this.#map, {
      moved: () => this.#refresh(),
      dragged: () => (input("follow").checked = false),
      clicked: (agent) => this.#select(agent, false),
    });
    addEventListener("input", () => this.#refresh());
    addEventListener("resize", () => this.#refresh());
    addEventListener("hashchange", () => this.#readAddress());
    for (const type of ["click", "keyup", "change"]) addEventListener(type, () => this.#writeAddress());
    element("deselect").addEventListener("click", () => this.#select(0, false));
    addEventListener("keydown", (event) => {
      if (!isShortcut(event)) return;
      if (event.key === "Escape") this.#select(0, false);
      if (event.key !== "PageUp" && event.key !== "PageDown") return;
      event.preventDefault();
      this.#chooseFloor(this.#floor + (event.key === "PageUp" ? 1 : -1));
    });
  }

  /** The address names a recording's tick and agent, so that a moment can go into a bug report. */
  #writeAddress() {
    if (this.#transport) history.replaceState(null, "", `#tick=${this.#transport.tick}&agent=${this.#selected}`);
  }

  #readAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    this.#transport?.seek(Number(wanted.get("tick")) || 0);
    this.#select(Number(wanted.get("agent")) || 0, true);
  }
}
