// One of the contenders that run in Node: `node serve.js peer|usual|medium within|after|default AMOUNT`.
// contender.rs says what it reads and prints.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [solver, kind, text] = process.argv.slice(2);
const amount = Number(text);

/** Time that a person would not wait for, because the page builds its larger table in the background. */
let unwaited = 0;

/** @returns {Promise<(cube: string) => string>} */
async function start() {
  if (solver === "peer") {
    const peer = createRequire(import.meta.url)("min2phase.js");
    peer.initFull();
    const search = new peer.Search();
    return (cube) => search.solution(cube, amount, 1e9, 0, 0);
  }
  const rubik = await import("../../target/solver/release/node.js");
  const goal = { within: { maxLength: amount }, after: { time: amount } }[kind] ?? {};
  const options = solver === "medium" ? { ...goal, memory: 32e6 } : goal;
  rubik.prepare({});
  if (solver === "medium") {
    const before = performance.now();
    rubik.prepare(options);
    unwaited = performance.now() - before;
  }
  return (cube) => rubik.solve(cube, options).moves;
}

const solve = await start();
let last = performance.now();
const lines = [`${last - unwaited}`];
for (const cube of readFileSync(0, "utf8").trim().split("\n")) {
  const moves = solve(cube);
  const now = performance.now();
  lines.push(`${moves}\t${now - last}`);
  last = now;
}
console.log(lines.join("\n"));
