// Node cannot fetch a file, so the module is read here, and `init` then has nothing left to do.

import { readFileSync } from "node:fs";
import { initSync } from "./waterline.js";

initSync({ module: readFileSync(new URL("waterline_bg.wasm", import.meta.url)) });

export * from "./waterline.js";
export { default } from "./waterline.js";
