// The page with a solver that is slow, broken or lying.

import { readFileSync } from "node:fs";
import { expect, screenshot, test } from "./fixtures.js";
import { button, moves, open, shown, turn } from "./page.js";

const WORKER = "**/solver-*/worker.js";
const MODULE = "**/solver-*/rubik_bg.wasm";

test.use({ webgl: false });

const alert = (page, text) => page.getByRole("alert").filter({ hasText: text }).first();

/** Opens a cube whose answer is U' R', and gives its colours. */
async function openEasyCube(page) {
  await open(page, "#scramble=R U");
  return shown(page);
}

/** Makes the first worker one that runs `onStart(id, cube, answer)` for each solve. Later workers are real. */
async function fakeWorker(context, onStart) {
  const body = `
    const answer = (cube, moves) =>
      ({ cube, moves, length: moves.split(" ").length, shortest: false, at_least: 0, method: "two-phase", millis: 1 });
    onmessage = ({ data: { start } }) => start?.[1].solve && (${onStart})(start[0], start[1].solve[0], answer);
    postMessage("ready");`;
  await context.route(WORKER, (route) => route.fulfill({ contentType: "text/javascript", body }), { times: 1 });
}

/** The failure is explained, the cube is as it was, and the next worker solves it. */
async function expectRecovery(page, before, message) {
  await expect(alert(page, message)).toBeVisible();
  await expect(moves(page)).toHaveCount(0);
  expect(await shown(page)).toEqual(before);
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveText(["U'", "R'"]);
  await expect(alert(page, /solver/)).toBeHidden();
}

test("the cube turns before the solver has loaded, and Solve waits for it", async ({ page, context }) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  await context.route(MODULE, (route) => released.then(() => route.continue()));
  const before = await openEasyCube(page);
  await turn(page, "F");
  await expect.poll(() => shown(page)).not.toEqual(before);
  await button(page, "Solve").click();
  await expect(button(page, "Cancel")).toBeVisible();
  release();
  await expect(moves(page)).toHaveText(["F'", "U'", "R'"]);
});

test("a waiting solve shows how much of the solver has been downloaded", async ({ page, context }) => {
  const body = "setInterval(() => postMessage({ loading: 0.25 }), 100)";
  await context.route(WORKER, (route) => route.fulfill({ contentType: "text/javascript", body }));
  await openEasyCube(page);
  await button(page, "Solve").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", "25");
});

test("a solver that loads at the second attempt answers the waiting request", async ({ page, context, problems }) => {
  problems.allow(/503/);
  const { promise: pressed, resolve } = Promise.withResolvers();
  await context.route(WORKER, (route) => pressed.then(() => route.fulfill({ status: 503 })), { times: 1 });
  await openEasyCube(page);
  await button(page, "Solve").click();
  resolve();
  await expect(moves(page)).toHaveText(["U'", "R'"]);
});

for (const [what, file, response] of [
  ["script is missing", WORKER, { status: 404 }],
  ["module is damaged", MODULE, { contentType: "application/wasm", body: "\0asm?" }],
]) {
  test(`a solver whose ${what} is tried four times, and again on request`, async ({ page, context, problems }) => {
    problems.allow(/404/);
    let attempts = 0;
    await context.route(file, (route) => (++attempts <= 4 ? route.fulfill(response) : route.continue()));
    const before = await openEasyCube(page);
    await expect(alert(page, "Press Solve to try again")).toBeVisible();
    expect(attempts).toBe(4);
    await screenshot(page, `solver-${what.split(" ")[0]}-failed`);
    await expectRecovery(page, before, "could not be loaded");
  });
}

test("a solver that crashes is replaced", async ({ page, context, problems }) => {
  problems.allow(/out of order/);
  const broken = `${readFileSync("www/worker/worker.js")}
    const fail = () => { throw new Error("out of order"); };
    addEventListener("message", ({ data }) => data.start?.[1].solve && (performance.now = fail));`;
  await context.route(WORKER, (route) => route.fulfill({ contentType: "text/javascript", body: broken }), { times: 1 });
  const before = await openEasyCube(page);
  await button(page, "Solve").click();
  await expectRecovery(page, before, /stopped.*out of order/);
});

for (const [what, onStart] of Object.entries({
  "moves that do not solve": (id, cube, answer) => postMessage({ reply: [id, { solved: answer(cube, "R' U'") }] }),
  "the answer to another cube": (id, _, answer) => postMessage({ reply: [id, { better: answer("F", "F'") }] }),
  "an impossible bound": (id, cube, answer) =>
    postMessage({ reply: [id, { solved: { ...answer(cube, "U' R'"), at_least: 3 } }] }),
  nonsense: (id) => postMessage({ reply: [id, { solved: "<b>R</b>" }] }),
})) {
  test(`a reply with ${what} is never shown`, async ({ page, context }) => {
    await fakeWorker(context, onStart);
    const before = await openEasyCube(page);
    await button(page, "Solve").click();
    await expectRecovery(page, before, "The solver stopped");
  });
}

test("a reply that comes after Cancel is dropped", async ({ page, context }) => {
  // It sits on the first request until the second comes, and then gives the late one the better answer.
  await fakeWorker(context, (id, cube, answer) => {
    if (self.late) {
      postMessage({ reply: [self.late, { solved: answer(cube, "U' R'") }] });
      postMessage({ reply: [id, { solved: answer(cube, "D U' D' R'") }] });
    }
    self.late = id;
  });
  await openEasyCube(page);
  await button(page, "Solve").click();
  await expect.poll(() => page.workers()[0]?.evaluate(() => self.late)).toBeTruthy();
  await button(page, "Cancel").click();
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveText(["D", "U'", "D'", "R'"]);
});

test.describe("on a device with memory to spare", () => {
  test.use({ device: { deviceMemory: 4 } });

  test("the larger two-phase table is built without being asked for", async ({ page }) => {
    await page.addInitScript(() => {
      window.built = 0;
      window.Worker = class extends Worker {
        constructor(...details) {
          super(...details);
          this.addEventListener("message", ({ data }) => (window.built += data.reply?.[1] === "prepared"));
        }
      };
    });
    await openEasyCube(page);
    await page.waitForFunction(() => window.built === 2);
    await button(page, "Solve").click();
    await expect(moves(page)).toHaveText(["U'", "R'"]);
  });
});
