// Keeps the page up to date, and waits out a server that has gone away.

import { Inspector } from "./inspector.js";
import { palette } from "./palette.js";
import { showStatus } from "./panels.js";
import { ask, nextPaint, sleep, Unreachable } from "./server.js";

/** About 30 frames a second, whatever the server's tick rate. */
const leastFrameMs = 25;

/** @param {Inspector} inspector */
async function keepUpdating(inspector) {
  for (;;) {
    try {
      await Promise.all([inspector.update(), sleep(leastFrameMs)]);
    } catch (error) {
      showStatus("no data", palette.hostile, error instanceof Error ? error.message : String(error));
      if (error instanceof Unreachable) await waitForServer();
      await sleep(1000);
    }
    if (document.hidden) await nextPaint();
  }
}

/** Whatever answers next may have another level or recording, so the page starts afresh. */
async function waitForServer() {
  while (!(await ask("session").catch(() => null))) await sleep(1000);
  location.reload();
}

await keepUpdating(new Inspector(await ask("session")));
