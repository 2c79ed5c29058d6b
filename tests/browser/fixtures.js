// What every browser test starts from: dist/ served under a sub-path, and a watch for errors and stray requests.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../scripts/serve.js";

export { expect };

function refuseWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...settings) {
    return kind === "webgl2" ? null : getContext.call(this, kind, ...settings);
  };
}

export const test = base.extend({
  /** What the page is told of the device. Half a gigabyte means one worker, and no table built in the background. */
  device: [{ deviceMemory: 0.5, hardwareConcurrency: 2 }, { option: true }],

  /** WebGL is drawn in software here, which is most of a test's time. A test that needs only the net turns it off. */
  webgl: [true, { option: true }],

  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve();
      await use(server);
      server.close();
    },
    { scope: "worker" },
  ],

  baseURL: ({ server }, use) => use(server.url),

  /** Serves another folder for the length of the test. */
  host: async ({ problems }, use) => {
    const servers = [];
    await use(async (folder, options) => {
      const server = await serve(folder, 0, options);
      servers.push(server);
      problems.allow(new RegExp(`^request to another site: (blob:)?${new URL(server.url).origin}/`));
      return server;
    });
    for (const server of servers) server.close();
  },

  /** A test fails on any console error, uncaught exception or request to another site, unless it `allow`s that. */
  problems: [
    async ({ context, baseURL, device, webgl }, use) => {
      const [seen, allowed] = [[], []];
      context.on("console", (message) => {
        if (message.type() === "error") seen.push(`${message.text()} (${message.location().url})`);
      });
      context.on("weberror", (error) => seen.push(String(error.error().stack || error.error())));
      context.on("request", (request) => {
        const address = request.url().replace(/^blob:/, "");
        if (new URL(address).origin !== new URL(baseURL).origin && !address.startsWith("data:")) {
          seen.push(`request to another site: ${address}`);
        }
      });
      await context.addInitScript((device) => {
        for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
      }, device);
      if (!webgl) await context.addInitScript(refuseWebGl);
      await use({ allow: (...patterns) => allowed.push(...patterns) });
      expect(seen.filter((problem) => !allowed.some((pattern) => pattern.test(problem)))).toEqual([]);
    },
    { auto: true },
  ],
});

/** Saves a picture as target/screenshots/NAME.png. */
export async function screenshot(page, name, options = {}) {
  await page.screenshot({ path: `target/screenshots/${name}.png`, ...options });
}

/** Fails on any axe violation in the page as it is now. */
export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(", ")}`)).toEqual([]);
}
