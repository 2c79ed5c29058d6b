// The site as an installed app: offline, during an update, and under its content security policy.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../../scripts/serve.js";
import { expect, expectAccessible, screenshot, test } from "./fixtures.js";
import { button, moves, turn } from "./page.js";
import { copyOfSite, release, update } from "./releases.js";

test.use({ serviceWorkers: "allow", webgl: false });

const solverOf = (page) => page.locator("meta[name=solver]").getAttribute("content");
const cacheCount = (page) => page.evaluate(async () => (await caches.keys()).length);

/** Serves a copy of the site, and opens it until it is installed. */
async function install(page, host, fragment = "", options = {}) {
  const folder = copyOfSite();
  const server = await host(folder, options);
  await page.goto(server.url + fragment);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { folder, server };
}

test("after one visit it solves a cube with no network", async ({ page, host }) => {
  const { server } = await install(page, host);
  server.close();
  await page.goto(`${server.url}index.html?from=bookmark#scramble=R U`);
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveText(["U'", "R'"]);
  await page.goto(`${server.url}guarantees.html`);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
});

test("the Certified link opens on a host that redirects .html, with or without a network", async ({ page, host }) => {
  const { server } = await install(page, host, "#scramble=R&moves=R'", { hidesHtml: true });
  await page.getByRole("link", { name: "Certified" }).click();
  await expect(page.getByRole("main")).toContainText("Coq");
  server.close();
  await page.goto(`${server.url}guarantees`);
  await expect(page.getByRole("main")).toContainText("Coq");
});

test("a cache that the browser has deleted is filled again by the next visit", async ({ page, host }) => {
  const { server } = await install(page, host, "#scramble=F");
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("./")))).toBe(true);
  server.close();
  await page.reload();
  await page.getByRole("combobox", { name: "Method" }).selectOption("learned");
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveText(["F'"]);
});

test.describe("on a first visit", () => {
  test.use({ serviceWorkers: "block" });

  test("nothing but the page and the solver is fetched before the first answer", async ({ page, context, baseURL }) => {
    const paths = [];
    context.on("request", (request) => paths.push(request.url().slice(baseURL.length).split("#")[0]));
    await page.goto("./#scramble=R");
    await button(page, "Solve").click();
    await expect(moves(page)).toHaveCount(1);
    expect(paths.filter((path) => !/^(solver-\w+\/)?([\w-]+\.(js|wasm|css|svg))?$/.test(path))).toEqual([]);
  });
});

test("an update leaves an open page on its own release, and keeps the cube", async ({ page, host }) => {
  const { folder, server } = await install(page, host);
  const oldSolver = await solverOf(page);
  await turn(page, "R");
  release(folder);
  expect(await page.evaluate(update)).toBe("activated");

  // A second page gets the new release, while the first can still start its own solver.
  const second = await page.context().newPage();
  await second.goto(server.url);
  expect(await solverOf(second)).toBe("solver-next/worker.js");
  await second.close();
  const greeting = (path) =>
    new Promise((said) => {
      new Worker(path, { type: "module" }).onmessage = ({ data }) => data.loading === undefined && said(data);
    });
  expect(await page.evaluate(greeting, oldSolver)).toBe("ready");

  server.close();
  await page.reload();
  expect(await solverOf(page)).toBe("solver-next/worker.js");
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveText(["R'"]);
  await expect.poll(() => cacheCount(page)).toBe(1);
});

test("a release with a file from another is not installed", async ({ page, host, problems }) => {
  problems.allow(/integrity|Failed to fetch/);
  const { folder } = await install(page, host, "#scramble=F");
  const oldSolver = await solverOf(page);
  release(folder);
  writeFileSync(join(folder, "solver-next/rubik.js"), "// Left over from another release.");
  expect(await page.evaluate(update)).toBe("redundant");

  await page.reload();
  expect(await solverOf(page)).toBe(oldSolver);
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveText(["F'"]);
});

test("Chromium finds it fit to install", async ({ page, context }) => {
  await page.goto("./");
  const browser = await context.newCDPSession(page);
  const { url, errors } = await browser.send("Page.getAppManifest");
  expect([url.split("/").pop(), errors]).toEqual(["manifest.webmanifest", []]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // Every test runs in a private window.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("the policy stops injected scripts, styles and requests to another origin", async ({ page, host, problems }) => {
  problems.allow(/Content Security Policy/);
  const other = await host(DIST);
  await page.goto("./");
  await page.evaluate((address) => {
    window.stopped = new Set();
    document.addEventListener("securitypolicyviolation", (event) => window.stopped.add(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    document.body.insertAdjacentHTML("beforeend", `<p style="color: red"><img src="${address}">`);
    fetch(address).catch(() => {});
  }, `${other.url}icon.svg`);
  const stopped = () => page.evaluate(() => [...window.stopped].sort());
  await expect.poll(stopped).toEqual(["connect-src", "img-src", "script-src-elem", "style-src-attr"]);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("the guarantees can be read on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("guarantees.html");
  await expect(page.getByRole("main")).toContainText("Coq");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await expectAccessible(page);
  await screenshot(page, "guarantees", { fullPage: true });
});
