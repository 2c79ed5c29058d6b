// The phone journey and an update, in the machine's own Firefox and WebKit, which Playwright cannot drive. They need a display.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import puppeteer from "puppeteer-core";
import which from "which";
import { expect, test } from "./fixtures.js";
import { SOLVED } from "./page.js";
import { MIXED, carelessShots, photograph } from "./pictures.js";
import { copyOfSite, release, update } from "./releases.js";

// Each engine gives the same few abilities: open a page, click, choose files, run a function in it, take a picture, and close.

async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: which.sync("firefox-esr", { nothrow: true }) ?? which.sync("firefox"),
    headless: false,
    defaultViewport: { width: 360, height: 640 },
    extraPrefsFirefox: {
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "network.dns.disabled": true,
      "dom.push.connection.enabled": false,
    },
  });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    click: (selector) => page.click(selector),
    choose: async (selector, paths) => (await page.$(selector)).uploadFile(...paths),
    run: (action) => page.evaluate(action),
    picture: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function webkit() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");

  const driver = spawn("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], { stdio: "ignore" });
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  await expect(() => call("GET", "status")).toPass({ timeout: 30_000 });
  const session = `session/${(await call("POST", "session", { capabilities: {} })).sessionId}`;
  await call("POST", `${session}/window/rect`, { width: 400, height: 720 });
  const find = async (value) => `${session}/element/${Object.values(await call("POST", `${session}/element`, { using: "css selector", value }))[0]}`;
  return {
    open: (url) => call("POST", `${session}/url`, { url }),
    click: async (selector) => call("POST", `${await find(selector)}/click`, {}),
    choose: async (selector, paths) => call("POST", `${await find(selector)}/value`, { text: paths.join("\n") }),
    run: (action) => call("POST", `${session}/execute/sync`, { script: `return (${action})()`, args: [] }),
    picture: async () => Buffer.from(await call("GET", `${session}/screenshot`), "base64"),
    close: () => call("DELETE", session).finally(() => driver.kill()),
  };
}

/** What the page shows. It runs in the page. */
function look() {
  const text = (id) => document.getElementById(id).textContent;
  const alerts = [...document.querySelectorAll("[role=alert]")].map((alert) => alert.textContent);
  const next = document.getElementById("next").getBoundingClientRect();
  const dialog = document.querySelector("dialog[open]");
  return {
    screen: document.querySelector("#main:not([inert])")?.dataset.screen,
    kind: document.getElementById("follow").dataset.kind,
    move: text("follow-move"),
    count: text("follow-count"),
    isNextInSight: next.height > 0 && next.bottom <= innerHeight,
    isDialogOpaque: dialog && getComputedStyle(dialog).backgroundColor.startsWith("rgb("),
    isStill: !document.querySelector("#stage[aria-busy]"),
    cube: [...document.querySelectorAll("#net [data-sticker]")].map((it) => it.dataset.colour?.[0] ?? ".").join("").toUpperCase(),
    solver: document.querySelector("meta[name=solver]").content,
    isKept: navigator.serviceWorker.controller !== null,
    problems: [...(window.problems ?? []), ...alerts].join(""),
  };
}

function watchForProblems() {
  window.problems = [];
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, (event) => window.problems.push(`${kind}: ${event.message ?? event.reason ?? event.blockedURI}`));
  }
}

/** Runs a journey in an engine. `until` waits for the page to show something, and returns all that it shows. */
async function journey(launch, steps) {
  const engine = await launch();
  const until = async (wanted) => {
    let seen;
    await expect.poll(async () => (seen = await engine.run(look)), { timeout: 60_000 }).toMatchObject({ ...wanted, problems: "" });
    return seen;
  };
  await steps(engine, until).finally(engine.close);
}

for (const launch of [firefox, webkit]) {
  test(`${launch.name}: photos, a reload, a wrong turn, Back, solved @engines`, async ({ baseURL, browser }) => {
    test.slow();
    const photos = (await photograph(browser, carelessShots(MIXED))).map((picture, index) => {
      writeFileSync(test.info().outputPath(`${index}.jpg`), picture);
      return test.info().outputPath(`${index}.jpg`);
    });
    await journey(launch, async (engine, until) => {
      await engine.open(baseURL);
      await engine.run(watchForProblems);
      await until({ screen: "home", cube: SOLVED });
      await engine.click("#scan-open");
      await until({ isDialogOpaque: true });
      await engine.choose("#scan input[type=file]", photos);
      await until({ screen: "editor", cube: MIXED });
      await engine.click("#paint-use");
      await until({ kind: "hold", isNextInSight: true });
      await engine.click("#next");
      await engine.click("#next");
      const second = await until({ count: expect.stringMatching(/^Move 2 /), isStill: true });
      mkdirSync("target/screenshots", { recursive: true });
      writeFileSync(`target/screenshots/${launch.name}.png`, await engine.picture());

      await engine.open("about:blank");
      await engine.open(baseURL);
      await engine.run(watchForProblems);
      await until({ screen: "follow", move: second.move, cube: second.cube });
      await engine.click("#mistake-open");
      await engine.run(() => history.back());
      await until({ isDialogOpaque: null, move: second.move });
      await engine.click("#mistake-open");
      await engine.click(`#mistake-pad [data-turn="${second.move.startsWith("U") ? 3 : 0}"]`);
      await until({ kind: "back" });
      await engine.click("#next");
      await until({ kind: "turn", move: second.move, cube: second.cube, isNextInSight: true });
      await engine.click("#play");
      await until({ kind: "finished", cube: SOLVED });
    });
  });

  test(`${launch.name}: an update between two releases keeps the cube, and works offline @engines`, async ({ host }) => {
    const folder = copyOfSite();
    const server = await host(folder);
    await journey(launch, async (engine, until) => {
      await engine.open(`${server.url}#scramble=R_U`);
      const before = await until({ screen: "home", isKept: true, isStill: true });
      release(folder);
      expect(await engine.run(update)).toBe("activated");
      server.close();
      await engine.open("about:blank");
      await engine.open(server.url);
      await until({ screen: "home", solver: "solver-next/worker.js", cube: before.cube });
      await engine.click("#solve");
      await until({ move: "U'" });
    });
  });
}
