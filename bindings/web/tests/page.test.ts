// The built page, in Chromium. The panel is drawn on a canvas, so its controls are found by their places.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Preset, Sea } from "waterline";
import { ADDRESS, SITE, Visitor } from "./visitor.js";

const DESKTOP = { viewport: { width: 1100, height: 480 } };
const [PRESETS, OPEN, SAVE, COPY_LINK, PARITY, RENDER] = [36, 100, 156, 216, 882, 1054];
const BAR = 18;

test("it downloads under 8 MB compressed", () => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total > 1e6 && total < 8e6, `${total} bytes`);
});

test("with no WebGPU there is a picture and an explanation, and a browser that has it takes every shader", async () => {
  const visitor = await Visitor.with(DESKTOP);
  await visitor.page.addInitScript(() => {
    Object.assign(window, { hiddenGpu: navigator.gpu });
    Reflect.deleteProperty(Navigator.prototype, "gpu");
  });
  await visitor.page.goto(ADDRESS);
  await visitor.page.getByText("it needs WebGPU").waitFor();
  assert.ok((await visitor.look("no-webgpu")).length > 200_000);

  const faults = await visitor.page.evaluate(async (script) => {
    const viewer: { default(from: object): Promise<unknown>; shaders(): string[] } = await import(script);
    await viewer.default({ module_or_path: await (await fetch("waterline_bg.wasm")).arrayBuffer() });
    const device = await (await (Reflect.get(window, "hiddenGpu") as GPU).requestAdapter())?.requestDevice();
    const compiled = viewer.shaders().map((code) => device?.createShaderModule({ code }).getCompilationInfo());
    return (await Promise.all(compiled)).map((info) => info?.messages.map(({ message }) => message).join());
  }, `${ADDRESS}waterline.js`);
  assert.ok(faults.length > 80);
  assert.deepEqual([...new Set(faults)], [""]);
  await visitor.leave();
});

test("a preset is picked, tuned, kept through a reload, saved, linked to, and checked", async () => {
  const visitor = await Visitor.with(DESKTOP);
  const { mouse } = visitor.page;
  await visitor.open();
  await visitor.click(PRESETS, BAR);
  await visitor.look("presets");
  await visitor.click(550, 120);
  await visitor.visit(({ name }) => name === "breeze");

  for (const step of [() => mouse.move(146, 174), () => mouse.down(), () => mouse.move(163, 174), () => mouse.up()]) {
    await step();
    await visitor.settle();
  }
  const tuned = await visitor.visit(({ saved }) => saved !== undefined);
  const heightOf = (text = ""): number => new Sea(Preset.fromToml(text)).significantHeightAt(0);
  assert.ok(heightOf(tuned.preset) > 1.5 * heightOf(tuned.saved));

  await visitor.page.reload();
  await visitor.shown();
  await visitor.look("reloaded");
  const [name, bytes] = await visitor.download(SAVE, BAR);
  assert.deepEqual([name, bytes.toString()], ["breeze.toml", tuned.preset]);

  await mouse.move(700, 200);
  await visitor.page.keyboard.press("e");
  await visitor.visit(({ camera }) => camera !== null);
  await visitor.page.keyboard.press("Space");
  const sent = await visitor.visit(({ is_paused }) => is_paused);
  await visitor.click(COPY_LINK, BAR);
  await visitor.hear(/link is copied/);
  const link = await visitor.clipboard();
  await visitor.leave();

  const friend = await Visitor.with(DESKTOP);
  await friend.open(link.slice(0, -20));
  await friend.hear(/damaged/);
  await friend.open(link + "A".repeat(70_000));
  await friend.hear(/at most/);
  await friend.open(link);
  assert.deepEqual(await friend.visit(({ name }) => name !== "gale"), sent);

  await friend.click(PARITY, BAR);
  const report = await friend.hear(/Passed|Failed|could not/);
  console.log(report);
  await friend.look("parity");
  assert.match(report, /Passed\n.*WebGPU.*\n.*\nCPU.*\nCompute.*\nDrawn/);
  assert.ok(report.includes(new Sea(Preset.fromToml(sent.preset)).fingerprint));
  await friend.click(712, 233);
  assert.match(await friend.clipboard(), /^waterline .*: Passed/);
  await friend.leave();
});

test("a picked preset lacks its terrain; dropped with it, it bakes in a worker and outlasts a reload", async () => {
  const cells = Array.from({ length: 400 }, (_, cell) => 5 - Math.hypot((cell % 20) - 10, cell / 20 - 10));
  const grid = `ncols 20\nnrows 20\nxllcorner 0\nyllcorner 0\ncellsize 20\n${cells.join(" ")}\n`;
  const text =
    "[wind]\nspeed_mps = 6\n[terrain]\nfile = 'maps/Isle.asc'\n[camera]\ny_m = 30\nz_m = 250\nheading_deg = 0\npitch_deg = -10\n";
  const visitor = await Visitor.with(DESKTOP);
  await visitor.open();
  const [chooser] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.click(OPEN, BAR)]);
  await chooser.setFiles({ name: "isle.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
  await visitor.hear(/Isle\.asc: has not been opened/);

  const dataTransfer = await visitor.page.evaluateHandle(
    (files) => {
      const dropped = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dropped.items.add(new File([text], name));
      return dropped;
    },
    { "isle.asc": grid, "isle.toml": text },
  );
  await visitor.page.dispatchEvent("canvas", "drop", { dataTransfer });
  await visitor.hear(/Opened isle\.toml/);
  assert.equal(visitor.page.workers().length, 1);
  await visitor.page.reload();
  await visitor.hear(/Opened isle\.toml/);
  await visitor.click(PARITY, BAR);
  const report = await visitor.hear(/Passed|Failed|could not/);
  console.log(report);
  await visitor.look("coast");
  assert.match(report, /Passed/);
  await visitor.leave();
});

test("the Render button gives a download", async () => {
  const visitor = await Visitor.with(DESKTOP);
  await visitor.open();
  await visitor.click(RENDER, BAR);
  await visitor.type(940, 124, "160");
  await visitor.type(1000, 124, "90");
  await visitor.type(938, 178, "1");
  await visitor.look("render");
  const [name, bytes] = await visitor.download(846, 325);
  assert.deepEqual([name, bytes.readUInt32BE(16), bytes.readUInt32BE(20)], ["still.png", 160, 90]);
  assert.ok(bytes.length > 10_000);
  await visitor.leave();
});

test("on a phone, one finger looks, two fly, and the settings can be raised", async () => {
  const visitor = await Visitor.with({ viewport: { width: 380, height: 720 }, hasTouch: true, isMobile: true });
  await visitor.open();
  const screen = await visitor.page.context().newCDPSession(visitor.page);
  const swipe = async (...steps: number[][]): Promise<void> => {
    for (const [index, xs] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : xs.length ? "touchMove" : "touchEnd";
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
      // A finger that rested would be a long press.
      if (index > 0) await visitor.settle();
    }
  };
  await swipe([100], [150], [250]);
  const { camera: looked } = await visitor.visit(({ camera }) => camera !== null);
  await swipe([170, 210], [150, 230], [60, 320]);
  await visitor.visit(({ camera }) => camera?.[0] !== looked?.[0]);
  await visitor.look("phone");

  await visitor.page.touchscreen.tap(104, BAR);
  await visitor.settle();
  await visitor.page.touchscreen.tap(130, 515);
  await visitor.visit(({ saved }) => saved !== undefined);
  await visitor.look("phone-settings");
  await visitor.leave();
});
