// Times each feature through the page, the command and the library, on a usual input and on one about ten times as
// large. It needs `make site` and a release build of the command.
// Usage: node benches/features.js [PATTERN], to time only the features whose names match.

import { spawnSync } from "node:child_process";
import process from "node:process";
import { chromium } from "@playwright/test";
import { serve } from "../scripts/serve.js";
import * as npm from "../target/solver/release/node.js";
import { launchOptions } from "../tests/browser/chromium.js";

const RUNS = 5;

/** @param {string[]} words */
const rubik = (...words) => spawnSync("target/release/rubik", words, { encoding: "utf8" }).stdout.trim();
/** @type {(length: number) => (seed: number) => string} */
const turns = (length) => (seed) => rubik("scramble", "--length", `${length}`, "--seed", `${seed}`);

/** @type {(count: number) => (seed: number) => string} */
const withWrongStickers = (count) => (seed) => {
  const stickers = [...JSON.parse(rubik("show", turns(40)(seed), "--json")).cube];
  // Every third sticker is in a left-hand column, and so is never a centre.
  for (let place = 0; place < 3 * count; place += 3) stickers[place] = stickers[place] === "U" ? "R" : "U";
  return stickers.join("");
};

/**
 * Without a method, the feature is reading the cube.
 * @typedef {{name: string, cube: (seed: number) => string, method?: "two-phase" | "optimal" | "beginner" | "cfop" | "learned", beam?: number}} Feature
 * @type {Feature[]}
 */
const FEATURES = [
  { name: "Read 25 turns", cube: turns(25) },
  { name: "Read 250 turns", cube: turns(250) },
  { name: "Mend 1 wrong sticker", cube: withWrongStickers(1) },
  { name: "Mend 10 wrong stickers", cube: withWrongStickers(10) },
  ...["two-phase", "beginner", "cfop"].flatMap((method) =>
    [5, 50].map((length) => /** @type {Feature} */ ({ name: `${method}, ${length} turns`, cube: turns(length), method })),
  ),
  { name: "learned, beam 1,024", cube: turns(50), method: "learned", beam: 1024 },
  { name: "learned, beam 16,384", cube: turns(50), method: "learned", beam: 16384 },
  { name: "optimal (32 MB), 15 turns", cube: turns(15), method: "optimal" },
  { name: "optimal (32 MB), 16 turns", cube: turns(16), method: "optimal" },
];

/** @param {() => unknown} work */
function millisOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * The whole process, and for a solve the part of that spent in the Rust library.
 * @param {Feature} feature
 * @param {string} cube
 */
function natively({ method, beam }, cube) {
  const options = [...(beam ? ["--beam", `${beam}`] : []), ...(method === "optimal" ? ["--memory", "32M"] : [])];
  let output = "";
  const command = millisOf(() => (output = rubik(...(method ? ["solve", "--method", method] : ["check"]), cube, "--json", ...options)));
  return { command, library: JSON.parse(output).millis ?? NaN };
}

/**
 * @param {Feature} feature
 * @param {string} cube
 */
function inNode({ method, beam }, cube) {
  const memory = method === "optimal" ? 32e6 : undefined;
  return millisOf(() => (method ? npm.solve(cube, { method, beam, memory }) : npm.check(cube)));
}

/**
 * From a click until the page holds its result: for two-phase, the first answer.
 * @param {import("@playwright/test").Page} page
 * @param {Feature} feature
 * @param {string} cube
 */
async function inPage(page, { method, beam }, cube) {
  /** @type {(button: string, ...results: string[]) => Promise<number>} */
  const click = (button, ...results) =>
    page.evaluate(
      async ([button, ...results]) => {
        const start = performance.now();
        document.getElementById(button)?.click();
        for (const result of results) {
          while (!document.querySelector(result)) await new Promise((resolve) => setTimeout(resolve));
        }
        return performance.now() - start;
      },
      [button, ...results],
    );
  await page.locator("#entry-text").fill(cube);
  const read = await click("entry-load", "#main");
  if (!method) return read;
  await page.locator("#method").selectOption(method);
  if (beam) await page.locator("#network-beam").selectOption({ index: beam === 1024 ? 3 : 5 });
  // The new cube is drawn first, which takes long without a graphics card.
  await page.waitForTimeout(300);
  const solved = await click("solve", "#moves:not([hidden]) #solution li");
  if (method !== "optimal") return solved;
  await page.waitForTimeout(1500);
  // The page looks on for a second unasked, which can settle an easy cube and leave nothing to time.
  const start = page.locator("#shortest-start");
  if (!((await start.isVisible()) && (await start.isEnabled()))) return NaN;
  return click("shortest-start", "#shortest-running:not([hidden])", "#shortest-running[hidden]");
}

/** @param {number[]} times */
function median(times) {
  const middle = times.toSorted((a, b) => a - b)[times.length >> 1];
  return times.some(Number.isNaN) ? "" : Number(middle.toPrecision(2)).toLocaleString("en");
}

const server = await serve();
const browser = await chromium.launch(launchOptions());
console.log(`Median milliseconds of ${RUNS} inputs, once any table is built.\n`);
console.log("| Feature | Page | Command | Rust library | npm package |\n|---|--:|--:|--:|--:|");
for (const feature of FEATURES.filter(({ name }) => new RegExp(process.argv[2] ?? "").test(name))) {
  const page = await browser.newPage({ viewport: { width: 360, height: 640 }, reducedMotion: "reduce" });
  await page.goto(server.url);
  const rows = [];
  for (let seed = 0; seed <= RUNS; seed++) {
    const cube = feature.cube(seed);
    await page.locator("#main:not([inert])").waitFor();
    const [{ command, library }, node] = [natively(feature, cube), inNode(feature, cube)];
    rows.push([await inPage(page, feature, cube), command, library, node]);
    await page.keyboard.press("Escape");
    await page.evaluate(() => document.getElementById("reset")?.click());
  }
  await page.close();
  const warm = rows.slice(1);
  console.log(`| ${feature.name} | ${warm[0].map((_, column) => median(warm.map((row) => row[column]))).join(" | ")} |`);
}
await browser.close();
server.close();
