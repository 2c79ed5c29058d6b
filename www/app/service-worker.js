// Keeps one whole release of the site, so that it works offline.
//
// Releases never mix. A release is installed only if every file has its expected hash, and whatever a page loads
// has a name that depends on its contents. A page that is open during an update goes on with its own release, whose
// files are kept until no such page is left.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{ name: string, hashes: Record<string, string> }} Filled in by scripts/finish-site.js. */
const RELEASE = { name: "", hashes: {} };

// Other sites on the same host share its caches.
const PREFIX = `rubik-release ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE.name;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  event.respondWith(respond(event.request));
  if (event.request.mode === "navigate") event.waitUntil(forgetOtherReleases(event.resultingClientId));
});

// A browser may delete a cache at any time. The page says when it has all that it needs, so that refilling does not slow it.
worker.addEventListener("message", (event) => event.waitUntil(fill().catch(() => {})));

async function install() {
  await fill();
  await worker.skipWaiting();
}

/** Fetches the files that the cache lacks. It keeps none unless it gets them all, and the page itself comes last. */
async function fill() {
  const cache = await caches.open(CACHE);
  const files = Object.entries(RELEASE.hashes).sort(([path], [other]) => Number(path === "./") - Number(other === "./"));
  const fetched = files.map(async ([path, hash]) => ((await cache.match(path)) ? undefined : download(path, hash)));
  for (const [index, response] of (await Promise.all(fetched)).entries()) {
    if (response) await cache.put(files[index][0], response);
  }
}

/**
 * Some hosts redirect `name.html` to `name`, and a browser refuses to open a stored response that was redirected. So
 * only the contents and their type are kept.
 * @param {string} path
 * @param {string} integrity
 */
async function download(path, integrity) {
  const response = await fetch(path, { integrity, cache: "no-cache" });
  return new Response(await response.blob(), { headers: { "content-type": response.headers.get("content-type") ?? "" } });
}

/** @param {Request} request */
async function respond(request) {
  return (await findKept(request).catch(() => undefined)) ?? fetch(request);
}

/** @param {Request} request */
async function findKept(request) {
  const address = new URL(request.url).pathname.replace(/\/index\.html$/, "/");
  const own = (/** @type {string} */ path) => caches.match(path, { cacheName: CACHE });
  const kept = (await own(address)) ?? (await own(`${address}.html`));
  // Only a page that is already open may be given another release's file.
  return kept ?? (request.mode === "navigate" ? undefined : caches.match(address));
}

/** @param {string} newPage the id of a page that is being given this release */
async function forgetOtherReleases(newPage) {
  await worker.clients.get(newPage); // Waits until it has replaced the page before it.
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const { scope, installing, waiting } = worker.registration;
  if (installing || waiting || pages.some((page) => page.id !== newPage && page.url.startsWith(scope))) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}
