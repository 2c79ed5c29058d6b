// The package's entry for bundlers, which copy the module beside their output.

import init from "./rubik.js";

await init();

export { check, loadNetwork, prepare, scramble, solve } from "./rubik.js";
export { search } from "./search.js";
