import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, open, pixelsOf, run, scratch, start } from "./rig.js";

const markup = "<img src=x onerror=alert(1)>";

test("a recording can be scrubbed and questioned, and its names stay text", async (t) => {
  const file = scratch(t);
  const world = `
    box = [{ min = [-15, -1, -15], max = [15, 0, 15] }, { name = "<b>wall</b>", min = [4, 0, -3], max = [5, 4, 3] }]
    marker = [{ route = "A", order = 1, position = [-9, 0, -9] }]
    spawner = [{ name = "${markup}", archetype = "stalker", position = [0, 0, 0] }]`;
  const script = `
    [[player]]
    name = "<i>ann</i>"
    keys = [{ t = 0, position = [0, 0, 14], yaw_deg = 0 }, { t = 1 }, { t = 1.1, yaw_deg = 180 }]
    [[player]]
    name = "bob"
    keys = [{ t = 2, position = [6, 0, 2], yaw_deg = -45 }]`;
  const recording = file("match.stockstill");
  run("simulate", file("w.toml", world), "--script", file("s.toml", script), "--seconds", "4", "--record", recording);
  const replay = await start(t, "replay", recording);
  const { page, shows, faults } = await open(t, replay.url);

  await page.locator("#roster button", { hasText: markup }).click();
  await page.locator("#scrub").fill("15");
  await shows("#clock", "tick 15");
  await shows("#state", "stalking");
  await shows("#witnesses", /<i>ann<\/i>\s*out of view/);

  await page.click("#next-mark");
  await shows("#state", "frozen");
  await page.keyboard.press("ArrowLeft");
  await shows("#state", "stalking");
  await page.click("#run");
  await shows("#clock", "tick 120");
  await shows("#witnesses", /bob\s*blocked by <b>wall<\/b>/);
  await shows("#events", `${markup} is frozen: <i>ann</i> looked at him`);
  assert.equal(await page.locator("aside img, aside i:not(.dot), #witnesses span b").count(), 0);
  await eventually("the marker's label is yellow", () => pixelsOf(page, "figures", [255, 255, 0]));

  await page.locator("#scrub").fill("60");
  await eventually("the address names the moment", () => page.url().includes("#tick=60"));
  await page.reload();
  await shows("#clock", "tick 60");
  await shows("#selected-name", markup);
  assert.deepEqual(faults, []);
});

test("a server with thousands of guards is shown whole, and read-only", async (t) => {
  const spawners = Array.from({ length: 2500 }, (_, index) => {
    const [x, z] = [index % 50, Math.floor(index / 50)].map((place) => 2.5 * place - 61);
    return `{ name = "guard ${index}", archetype = "guard", position = [${x}, 0, ${z}] }`;
  });
  const world = `box = [{ min = [-65, -1, -65], max = [65, 0, 65] }]\nspawner = [${spawners.join(",\n")}]`;
  const server = await start(t, "serve", scratch(t)("crowd.toml", world), "--inspector");
  const { page, shows, faults } = await open(t, server.url);

  await shows("#census", "2,500 agents");
  await eventually(
    "every guard is drawn",
    async () => (await pixelsOf(page, "figures", [0x6f, 0xd6, 0xa0])) > 2500 * 4,
  );
  assert.ok(await page.locator("#play").isHidden());

  await page.fill("#search", "guard 2499");
  await page.locator("#roster button", { hasText: "guard 2499" }).click();
  await shows("#selection", "waiting");
  await page.keyboard.press("Escape");
  await shows("#roster", "guard 2499");
  const map = await page.locator("#figures").boundingBox();
  await page.mouse.click(map.x + map.width / 2, map.y + map.height / 2);
  await shows("#selected-name", "guard 2499");
  await shows("#tick-summary", "ms");
  assert.deepEqual(faults, []);
});
