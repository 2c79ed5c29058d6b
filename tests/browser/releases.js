// Two releases of the site, for the tests of an update.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../../scripts/serve.js";
import { test } from "./fixtures.js";

const integrity = (path) => `sha256-${createHash("sha256").update(readFileSync(path)).digest("base64")}`;

/** A folder with the site, which the test may change. */
export function copyOfSite() {
  const folder = test.info().outputPath("site");
  cpSync(DIST, folder, { recursive: true });
  return folder;
}

/** Turns the site into its next release, whose solver has another name. The old solver is gone from the server. */
export function release(folder) {
  const solver = readdirSync(folder).find((name) => name.startsWith("solver-"));
  const [index, serviceWorker] = [join(folder, "index.html"), join(folder, "service-worker.js")];
  const edit = (path, from, to) => writeFileSync(path, readFileSync(path, "utf8").replaceAll(from, to));
  const oldHash = integrity(index);
  renameSync(join(folder, solver), join(folder, "solver-next"));
  edit(index, solver, "solver-next");
  edit(serviceWorker, solver, "solver-next");
  edit(serviceWorker, oldHash, integrity(index));
  edit(serviceWorker, '"name": "', '"name": "after ');
}

/** Runs in the page. It has the browser look for an update, and gives the state in which the new service worker ends. */
export async function update() {
  const registration = await navigator.serviceWorker.ready;
  const found = new Promise((resolve) => (registration.onupdatefound = () => resolve(registration.installing)));
  await registration.update();
  const next = registration.installing ?? (await found);
  while (!["activated", "redundant"].includes(next.state)) await new Promise((wake) => (next.onstatechange = wake));
  return next.state;
}
