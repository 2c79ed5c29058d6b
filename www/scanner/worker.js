// The scanner's worker. It decodes and shrinks pictures too, so that no pixels pass through the page's own thread.
//
// It answers each request in order, with a `Reply` as www/src/panels/scan/worker.rs reads it.

import init, { Scan } from "./scanner.js";

/** @typedef {{ looks: string } | { frame: ImageBitmap } | { capture: ImageBitmap } | { photos: File[] }} Request */

/** A frame and a photo are shrunk to the areas of squares with these sides. */
const [FRAME_SIZE, PHOTO_SIZE] = [320, 640];
/** The share of the picture's shorter side that the dotted squares in www/parts/scan.html fill. */
const SQUARES = 0.6;
const LARGEST_FILE = 100e6;
/** How often the looks are sent to be stored, while the report stays the same. */
const STORE_MILLIS = 1000;

const canvas = new OffscreenCanvas(1, 1);
/** @type {Scan} */
let scan;
let stored = { report: "", time: 0 };

/**
 * The pixels of a bitmap, which is used up.
 * @param {ImageBitmap} bitmap
 * @param {number} size
 * @returns {[Uint8Array, number, number]}
 */
function pixelsOf(bitmap, size) {
  const scale = Math.min(1, size / Math.sqrt(bitmap.width * bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gave no canvas");
  context.imageSmoothingQuality = "medium";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return [new Uint8Array(context.getImageData(0, 0, width, height).data.buffer), width, height];
}

/**
 * Adds a photo to the batch, or says what is wrong with it.
 * @param {File} file
 */
async function addPhoto(file) {
  if (file.size > LARGEST_FILE) return "is larger than 100 MB.";
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) return "is not a picture that this browser can open. JPEG and PNG work.";
  return scan.photo(...pixelsOf(bitmap, PHOTO_SIZE)) ? undefined : "shows no cube.";
}

/** @param {File[]} files */
async function addPhotos(files) {
  /** @type {(string | undefined)[]} */
  const faults = [];
  for (const file of files) faults.push(await addPhoto(file));
  const otherwise = scan.endBatch() ? undefined : "shows no cube.";
  return faults.map((fault) => fault ?? otherwise).flatMap((fault, at) => (fault ? [`${files[at].name} ${fault}`] : []));
}

/** @param {Request} request */
async function carryOut(request) {
  if ("frame" in request) {
    const [pixels, width, height] = pixelsOf(request.frame, FRAME_SIZE);
    return { outline: [scan.frame(pixels, width, height), `0 0 ${width} ${height}`] };
  }
  if ("photos" in request) return { faults: await addPhotos(request.photos) };
  if ("capture" in request) scan.capture(...pixelsOf(request.capture, FRAME_SIZE), SQUARES);
  else scan = new Scan(request.looks);
  return {};
}

/** @param {Request} request */
async function answer(request) {
  const outcome = await carryOut(request);
  const [report, time] = [scan.report(), performance.now()];
  const isDue = !("frame" in request) || report !== stored.report || time > stored.time + STORE_MILLIS;
  if (isDue) stored = { report, time };
  postMessage({ ...outcome, report: isDue ? { ...JSON.parse(report), looks: scan.looks() } : undefined });
}

/** @type {Promise<unknown>} */
let last = init();
// A rejected promise raises no event on the page, which would wait for ever.
onmessage = ({ data }) => (last = last.then(() => answer(data))).catch((error) => postMessage({ crashed: String(error) }));
