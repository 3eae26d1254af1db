import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { eventually, open, run, scratch, start } from "./rig.js";

test("a visitor walks about the demo, and the stalker freezes while they look", async (t) => {
  const recording = scratch(t)("demo.stockstill");
  // However slowly this runs, the visitor must not die in the middle of it.
  const demo = await start(t, "demo", "--bots", "0", "--set", "players.health=100000", "--record", recording);
  const { page, shows, faults } = await open(t, demo.url);
  const visitor = async () => (await demo.frame()).players[0];

  await page.locator("#roster button", { hasText: "tall" }).click();
  await shows("#state", "idle");
  await page.click("#play");
  await shows("#state", "frozen");
  await shows("#selection", "because visitor is watching him");

  await page.keyboard.down("q");
  await shows("#witnesses", "eyes closed");
  await shows("#events", "tall is stalking: nobody is watching him any more");
  await shows("#state", "attacking");
  await page.keyboard.up("q");
  await shows("#state", "frozen");

  const [x, , z] = (await visitor()).position;
  let attempt = 0;
  await eventually("the visitor has walked a metre", async () => {
    await page.keyboard.press("wasd"[Math.floor(attempt++ / 3) % 4], { delay: 400 });
    const { position } = await visitor();
    return Math.hypot(position[0] - x, position[2] - z) > 1;
  });

  const map = await page.locator("#figures").boundingBox();
  const middle = map.y + map.height / 2;
  await page.mouse.click(map.x + 5, middle);
  await eventually("the visitor faces west", async () => (await visitor()).view.yaw_deg < 0);
  await page.mouse.move(map.x + map.width - 5, middle);
  await eventually("the visitor faces east", async () => (await visitor()).view.yaw_deg > 0);

  await page.locator("#lag").fill("300");
  await eventually("the lag is measured", async () => parseInt(await page.textContent("#round-trip")) > 250);
  await page.click("#play");
  await shows("#census", "0 players");
  assert.deepEqual(faults, []);

  await demo.stop();
  await shows("#notice", "not answering");
  assert.match(run("replay", recording, "--verify"), /^verified/);
});

test("a page of another origin can neither read the demo nor drive it", async (t) => {
  const demo = await start(t, "demo", "--bots", "0");
  await demo.frame();
  const other = createServer((_, response) => response.end("another origin")).listen(0, "127.0.0.1");
  t.after(() => other.close().closeAllConnections());
  await once(other, "listening");
  const { page } = await open(t, `http://127.0.0.1:${other.address().port}/`);

  const read = (url) =>
    fetch(url).then(
      () => "read",
      () => "refused",
    );
  assert.equal(await page.evaluate(read, "/"), "read");
  assert.equal(await page.evaluate(read, `${demo.url}inspector/session`), "refused");
  assert.equal(await page.evaluate(read, `${demo.url}inspector/frame`), "refused");
  assert.equal((await fetch(`${demo.url}inspector/play?x=1`)).status, 403);
});
