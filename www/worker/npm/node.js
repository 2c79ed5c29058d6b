// The package's entry in Node.

import { readFileSync } from "node:fs";
import { initSync, loadNetwork } from "./rubik.js";

initSync({ module: readFileSync(new URL("rubik_bg.wasm", import.meta.url)) });
loadNetwork(readFileSync(new URL("weights.safetensors", import.meta.url)));

export { check, loadNetwork, prepare, scramble, solve } from "./rubik.js";
export { search } from "./search.js";
