import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Preset, Sea } from "waterline";

const STILL = "[water]\nsea_drop_m = 0\n";

function assertNear(found: number | undefined, expected: number, within: number): void {
  assert.ok(found !== undefined && Math.abs(found - expected) <= within, `${found} is not ${expected} ± ${within}`);
}

test("a regular wave has its height, and the length that its period gives", () => {
  const now = new Sea(Preset.fromToml(`${STILL}[[regular]]\nheight_m = 1\nperiod_s = 8\nfrom_deg = 270`)).at(3);
  const heights = now.heightsAt(Float64Array.from({ length: 2000 }, (_, index) => (index % 2 ? 0 : index / 20)));
  assertNear(Math.max(...heights) - Math.min(...heights), 1, 0.01);
  assertNear(now.heightAt(17 + 99.92, 0), now.heightAt(17, 0), 0.002);
  assert.equal(heights[170], now.heightAt(17, 0));
  assertNear(now.raycast(Float64Array.of(17, 9, 0), Float64Array.of(0, -1, 0), 50)?.[1], now.heightAt(17, 0), 0.002);
});

test("bad input is an error that names its cause, and changes nothing", () => {
  const preset = Preset.builtIn("gale");
  const text = preset.toToml();
  assert.throws(() => Preset.builtIn("gael"), /gale/);
  assert.throws(() => preset.set("wind.speed_mps", -4), /wind\.speed_mps/);
  assert.throws(() => preset.set("wind.speed_mps", Number.NaN), /wind\.speed_mps/);
  assert.equal(preset.toToml(), text);
  const sea = new Sea(preset);
  assert.throws(() => sea.at(Number.NaN), /time/);
  assert.throws(() => sea.at(0).heightsAt(new Float64Array(3)), /an x and a z/);
  assert.throws(() => sea.addEvent(Uint8Array.of(200, 1)), /event/);
  assert.throws(() => new Sea(Preset.fromToml('[terrain]\nfile = "bay.asc"')), /bay\.asc/);
  assert.ok(Number.isFinite(sea.at(0).heightAt(0, 0)));
});

test("the host's ground is where it says", () => {
  const rising = Float32Array.from({ length: 36 }, (_, cell) => (cell % 9) - 4);
  const sea = Sea.withGround(Preset.fromToml(STILL), 9, 4, 10, rising);
  assertNear(sea.at(0).samplesAt(Float64Array.of(20, 0)).groundM[0], 2, 0.05);
});

test("the wave maps hold the sea's variance", () => {
  const sea = new Sea(Preset.builtIn("breeze"));
  const { texels, uniforms, isWhole } = sea.at(5).waveMaps(0, 0);
  const variance = texels.reduce((sum, value, index) => sum + (index % 4 === 1 ? value * value : 0), 0) / 128 ** 2;
  assertNear((4 * Math.sqrt(variance)) / sea.significantHeightAt(5), 1, 0.2);
  assert.deepEqual([uniforms.length, isWhole], [108, true]);
});

test("the example's client has the server's water, as the storm builds", () => {
  const printed = execFileSync("node", [fileURLToPath(new URL("../examples/server.js", import.meta.url))]).toString();
  const rows = [...printed.matchAll(/Hs (\S+) m {2}heights +(\S+) +(\S+)/g)];
  assert.equal(rows.filter((row) => row[2] === row[3]).length, 7);
  assert.ok(Number(rows.at(-1)?.[1]) > 2 * Number(rows[0]?.[1]));
  assert.match(printed, /Fingerprints: (\w{16}) \1/);
});

test("a bake gives the same coast, and a view of long waves drops the rest", () => {
  const beach = Preset.builtIn("beach");
  const fresh = new Sea(beach);
  const bake = fresh.bake();
  assert.ok(bake.length > 1e6);
  assert.equal(Sea.withBake(beach, bake).at(5).heightAt(30, -80), fresh.at(5).heightAt(30, -80));
  const now = new Sea(Preset.fromToml(`${STILL}[[swell]]\nheight_m = 1\nperiod_s = 5`)).at(3);
  assertNear(now.withoutWavesShorterThan(200).heightAt(3, 4), 0, 0.01);
  assert.throws(() => now.withoutWavesShorterThan(-1), /length_m/);
});
