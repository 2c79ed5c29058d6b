// What the browser does for the solver: `src/host.rs` declares these functions. Only the page's worker calls them.

const TABLES = "rubik-tables";

/** @type {MessageChannel | undefined} Made on first use, since an open port would keep Node from exiting. */
let channel;
/** @type {(() => void)[]} */
const paused = [];
/** @type {Promise<Uint8Array> | undefined} */
let download;

/** @param {unknown} message */
export function post(message) {
  postMessage(message);
}

/**
 * Unlike a timer, a message is never held back, so a search loses no time between its bursts of work.
 * @returns {Promise<void>}
 */
export function pause() {
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = () => paused.shift()?.();
  }
  channel.port2.postMessage(null);
  return new Promise((resume) => paused.push(resume));
}

/**
 * @param {number} millis
 * @returns {Promise<void>}
 */
export function sleep(millis) {
  return new Promise((resume) => setTimeout(resume, millis));
}

/**
 * The same in every release, so that a table outlives an update.
 * @param {string} name
 * @param {number} index
 */
function address(name, index) {
  return new URL(`../tables/${name}?block=${index}`, location.href);
}

/**
 * @param {string} name
 * @param {number} index
 */
export async function load(name, index) {
  try {
    const stored = await caches.match(address(name, index), { cacheName: TABLES });
    return stored && new Uint8Array(await stored.arrayBuffer());
  } catch {
    return undefined; // Storage is blocked, so the table is built again.
  }
}

/**
 * @param {string} name
 * @param {number} index
 * @param {Uint8Array<ArrayBuffer>} block
 */
export async function store(name, index, block) {
  try {
    // The block is a view of the module's memory, and must be copied before anything else runs.
    const response = new Response(block);
    await (await caches.open(TABLES)).put(address(name, index), response);
    return true;
  } catch {
    return false; // Storage is blocked or full, so the next visit builds the table again.
  }
}

/** @param {string} name */
export async function forget(name) {
  try {
    await (await caches.open(TABLES)).delete(address(name, 0), { ignoreSearch: true });
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}

/** Tasks that need the weights at the same time share one download. */
export function fetchWeights() {
  download ??= downloadWeights().finally(() => (download = undefined));
  return download;
}

async function downloadWeights() {
  const response = await fetch(new URL("weights.safetensors", location.href));
  if (!response.ok) throw new Error(response.statusText);
  return new Uint8Array(await response.arrayBuffer());
}
