// How long the scanner takes as WebAssembly: for each frame of a film, and for two photos once they are decoded.
// Usage: node benches/scan.js [PROFILE]

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/chromium.js";
import { MIXED, cornerShots, photograph, tumblingShots } from "../tests/browser/pictures.js";

const built = `target/scanner/${process.argv[2] ?? "release"}`;
const { initSync, Scan } = await import(pathToFileURL(`${built}/scanner.js`).href);
initSync({ module: readFileSync(`${built}/scanner_bg.wasm`) });

const browser = await chromium.launch(launchOptions());
const page = await browser.newPage();

/**
 * Decodes pictures at the size to which the page's worker shrinks them.
 * @param {Buffer[]} pictures
 * @param {number} width
 * @param {number} height
 */
async function decode(pictures, width, height) {
  /** @type {[Uint8Array, number, number][]} */
  const decoded = [];
  for (const picture of pictures) {
    const bytes = await page.evaluate(
      async ({ address, width, height }) => {
        const bitmap = await createImageBitmap(await (await fetch(address)).blob());
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context?.drawImage(bitmap, 0, 0, width, height);
        return new Uint8Array(context?.getImageData(0, 0, width, height).data ?? []);
      },
      { address: `data:image/jpeg;base64,${picture.toString("base64")}`, width, height },
    );
    decoded.push([bytes, width, height]);
  }
  return decoded;
}

const frames = await decode(await photograph(browser, tumblingShots(MIXED, "stickerless")), 370, 278);
const photos = await decode(await photograph(browser, cornerShots(MIXED, "stickerless"), 2), 740, 555);
await browser.close();

/**
 * @param {string} name
 * @param {number[]} millis
 */
function report(name, millis) {
  const sorted = millis.toSorted((one, other) => one - other);
  const [median, high, worst] = [0.5, 0.95, 1].map((share) => sorted[Math.floor((sorted.length - 1) * share)].toFixed(1));
  console.log(`${name}: median ${median} ms, 95th percentile ${high} ms, worst ${worst} ms`);
}

/**
 * Does some work on a scan, and gives its processor time, which includes the report, and whether the scan is then sure.
 * @param {{ report(): string }} scan
 * @param {() => void} work
 */
function timed(scan, work) {
  const start = process.threadCpuUsage();
  work();
  const isSure = JSON.parse(scan.report()).reading?.is_guess === false;
  const { user, system } = process.threadCpuUsage(start);
  return { millis: (user + system) / 1000, isSure };
}

const pairs = Array.from({ length: 10 }, () => {
  const scan = new Scan("");
  const { millis, isSure } = timed(scan, () => (photos.forEach((photo) => scan.photo(...photo)), scan.endBatch()));
  if (!isSure) throw new Error("the two photos gave no cube");
  return millis;
});
report("Two photos", pairs);

const perFrame = [];
for (let start = 0; start < frames.length; start += 4) {
  const scan = new Scan("");
  for (let [at, isSure] = [start, false]; !isSure; at++) {
    if (at > start + 3 * frames.length) throw new Error("the film gave no cube");
    const outcome = timed(scan, () => scan.frame(...frames[at % frames.length]));
    perFrame.push(outcome.millis);
    isSure = outcome.isSure;
  }
}
report(`${perFrame.length} frames`, perFrame);
