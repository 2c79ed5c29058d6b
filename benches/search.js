// Times the general search as WebAssembly from cold: each figure is the first call in a process of its own.
// Usage: node benches/search.js

import { execFileSync } from "node:child_process";
import process from "node:process";
import { fileURLToPath } from "node:url";

import { scramble, search } from "../target/solver/release/node.js";

const CUBES = 20;

/** @type {Record<string, (cube: string) => unknown[]>} */
const TASKS = {
  "every best cross on each colour": (cube) =>
    /** @type {const} */ (["white", "red", "green", "yellow", "orange", "blue"]).flatMap((colour) => {
      const [best] = search(cube, { goal: "cross", colour, count: 1 });
      return [...search(cube, { goal: "cross", colour, maxLength: best.cost })];
    }),
  "one shortest XCross": (cube) => [...search(cube, { goal: "xcross", count: 1 })],
};

const [task, cube] = process.argv.slice(2);
if (task) {
  const start = performance.now();
  TASKS[task](cube);
  console.log(performance.now() - start);
} else {
  for (const name of Object.keys(TASKS)) {
    /** @param {number} seed */
    const time = (seed) => Number(execFileSync(process.execPath, [fileURLToPath(import.meta.url), name, scramble(seed)]));
    const millis = Array.from({ length: CUBES }, (_, seed) => time(seed)).sort((one, other) => one - other);
    console.log(`${name}: median ${millis[CUBES / 2].toFixed(1)} ms, slowest ${millis[CUBES - 1].toFixed(1)} ms`);
  }
}
