// What must happen before the page's own module has loaded, and what can wait until the solver has.

/** The build names the solver's folder after its contents, so a page never meets another release's worker. */
const SOLVER = document.querySelector("meta[name=solver]")?.getAttribute("content") ?? "";

// The first worker is started now, so that the connection is never idle while the page starts. What it says in the
// meantime is passed on to whoever takes it.
/** @type {Worker | undefined} */
let first;
/** @type {Event[]} */
const missed = [];

/** `src/workers/connection.rs` calls this. */
function startSolver() {
  const worker = first ?? new Worker(SOLVER, { type: "module" });
  first = undefined;
  queueMicrotask(() => missed.splice(0).forEach((event) => worker.dispatchEvent(event)));
  return worker;
}

Object.assign(window, { startSolver });

// Asks the browser to keep the site for use offline. Where it declines, the site works as before, online.
// Waiting for the solver keeps a slow connection from carrying it twice at once.
addEventListener("solverready", async () => {
  const registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  registration?.active?.postMessage("fill the cache");
});

first = new Worker(SOLVER, { type: "module" });
first.onmessage = first.onerror = (/** @type {Event} */ event) => missed.push(event);
