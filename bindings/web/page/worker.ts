// Bakes coasts, so that the page never waits for one.

import type { Order } from "./baker.js";
import init, { bake, putFile } from "./waterline.js";

self.onmessage = async ({ data: { module, files, preset } }: MessageEvent<Order>) => {
  try {
    await init({ module_or_path: module });
    for (const file of files) putFile(file.name, new Uint8Array(await file.arrayBuffer()));
    const bytes = bake(preset);
    postMessage(bytes, { transfer: [bytes.buffer] });
  } catch (cause) {
    // Text is a refusal of the preset. After anything else, this worker is of no more use.
    if (typeof cause === "string") postMessage(cause);
    else reportError(cause);
  }
};
