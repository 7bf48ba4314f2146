// A server's loop: a storm builds, a shell lands, and a client that is sent only a few bytes has the same water.

import init, { Preset, Sea } from "waterline";

await init();
const preset = Preset.builtIn("breeze");
const [server, client] = [new Sea(preset), new Sea(preset)];

const storm = server.weatherAt(60);
storm.windMps = 20;
for (const peer of [server, client]) peer.headFor(0, storm);
const message = server.addSplash(28, 6, 0, 3, 1.5);
client.addEvent(message);

for (let timeS = 0; timeS <= 60; timeS += 10) {
  const [ours, theirs] = [server.at(timeS), client.at(timeS)];
  const heights = [ours, theirs].map((now) => now.heightAt(0, 0).toFixed(6).padStart(9));
  console.log(`${timeS} s  Hs ${server.significantHeightAt(timeS).toFixed(2)} m  heights ${heights.join(" ")}`);
  ours.free();
  theirs.free();
}
console.log(`The splash took ${message.length} bytes. Fingerprints: ${server.fingerprint} ${client.fingerprint}`);
