// Asks the browser to keep the site for use offline. Where it declines, the site works as before, online.
// Waiting for the solver keeps a slow connection from carrying it twice at once.
addEventListener("solverready", async () => {
  const registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  registration?.active?.postMessage("fill the cache");
});
