// `node transect.js PRESET` writes the transect that bindings/proof/test_same_bytes.py describes.

import { readFileSync } from "node:fs";
import { Preset, Sea } from "waterline";

const sea = new Sea(Preset.fromToml(readFileSync(process.argv[2] ?? "", "utf8")));
sea.addSplash(8, -400, -395, 3, 1.5);
const parts: ArrayBufferView[] = [BigUint64Array.of(BigInt(`0x${sea.fingerprint}`))];
const points = Float64Array.from({ length: 4000 }, (_, index) => 0.5 * (index >> 1) - 700);
for (const timeS of [12.5, 315_576_000]) {
  const now = sea.at(timeS);
  const { normal, velocityMps, currentMps, breaking } = now.samplesAt(points);
  const rows = [...breaking].flatMap((hard, at) => [normal[3 * at], velocityMps[3 * at + 1], currentMps[2 * at], hard]);
  parts.push(now.heightsAt(points), Float64Array.from(rows, Number));
}
for (const part of parts) process.stdout.write(new Uint8Array(part.buffer));
