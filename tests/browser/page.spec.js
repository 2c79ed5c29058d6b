// The main journey: turning, solving, following and sharing.

import { expect, screenshot, test } from "./fixtures.js";
import { button, expectCube, field, goHome, moves, open, settle, shown, solve, SOLVED, turn } from "./page.js";

const SCRAMBLE = "R U F2 D' L B";
const FOLLOWING = `#scramble=${SCRAMBLE}&moves=B' L' D F2 U' R'`;
const current = (page) => page.locator("#solution [aria-current]");

test.describe("with animation", () => {
  test.use({ viewport: { width: 360, height: 640 } });

  test("scrambles, solves and plays to the solved cube", async ({ page }) => {
    await open(page);
    expect(await shown(page)).toBe(SOLVED);
    await button(page, "Scramble").click();
    expect(await shown(page)).not.toBe(SOLVED);
    expect((await solve(page)).length).toBeLessThanOrEqual(20);
    await expect(page.getByRole("link", { name: "Certified" })).toHaveAttribute("href", "guarantees.html");
    await page.getByLabel("Speed").selectOption("Fast");
    await button(page, "Play").click();
    await expect(page.getByText("Solved. Well done!")).toBeVisible();
    expect(await shown(page)).toBe(SOLVED);
    await screenshot(page, "solved");
  });

  test("fast keys leave the picture equal to the model", async ({ page }) => {
    await open(page);
    await page.keyboard.type("ru2fdlb".repeat(6));
    await page.keyboard.press("Shift+R");
    await expectCube(page, "(R U F2 D L B)6 R'");
  });

  test("Pause stops where it is", async ({ page }) => {
    await open(page, FOLLOWING);
    await page.getByLabel("Speed").selectOption("Slow");
    await button(page, "Play").click();
    await expect(current(page)).toHaveText("B'");
    await expect(current(page)).toHaveText("L'");
    await button(page, "Pause").click();
    await expectCube(page, "R U F2 D' L");
  });
});

test.describe("without animation", () => {
  test.use({ reducedMotion: "reduce", webgl: false });

  test("each of the 18 buttons makes its turn", async ({ page }) => {
    await open(page);
    const turns = ["", "'", "2"].flatMap((amount) => [..."URFDLB"].map((face) => face + amount));
    for (const name of turns) await turn(page, name);
    await expectCube(page, turns.join(" "));
  });

  test("the keys work, but not in the field or with Ctrl", async ({ page }) => {
    await open(page);
    await button(page, "Scramble").click();
    const scrambled = await shown(page);
    await page.keyboard.press("x");
    expect(await shown(page)).toBe(SOLVED);
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Control+b");
    await page.keyboard.press("Alt+r");
    expect(await shown(page)).toBe(scrambled);

    // The focus is still on Scramble, where the click left it.
    await page.keyboard.press("Enter");
    for (const [key, count] of [["Space", 2], ["ArrowRight", 3], ["ArrowLeft", 2], ["ArrowLeft", 1]]) {
      await expect(current(page)).toBeVisible();
      await page.keyboard.press(key);
      await expect(page.locator("#follow-count")).toContainText(`Move ${count} of`);
    }
    await goHome(page);
    await field(page).pressSequentially("rux s");
    expect(await shown(page)).toBe(scrambled);
  });

  test("steps either way, and jumps to a clicked move", async ({ page }) => {
    await open(page, `#scramble=${SCRAMBLE}`);
    expect(await solve(page)).toEqual(["B'", "L'", "D", "F2", "U'", "R'"]);
    await expect(page.locator("#moves")).toContainText("the shortest possible");
    await expect(page.locator("#follow")).toContainText("White on top, green in front");
    await moves(page).nth(4).click();
    await expect(page.locator("#follow-words")).toHaveText("Turn the top layer to the right.");
    await button(page, "Next move").click();
    await button(page, "Previous move").click();
    await button(page, "Previous move").click();
    await expect(current(page)).toHaveText("F2");
    await expectCube(page, "R U F2");
  });

  test("Keep looking goes on until it is cancelled, and keeps the answer", async ({ page }) => {
    await open(page);
    await button(page, "Scramble").click();
    const first = await solve(page);
    await button(page, "Keep looking").click();
    await page.waitForTimeout(1500);
    await expect(page.locator("#moves")).toContainText("still looking");
    await button(page, "Stop looking").click();
    await expect(button(page, "Keep looking")).toBeVisible();
    await expect(moves(page)).toHaveText(first);
  });

  test("a wrong turn is named, and the solution goes on from it", async ({ page }) => {
    await open(page, `${FOLLOWING}&step=2`);
    await button(page, "I made a wrong turn").click();
    await page.getByLabel("Which move went wrong?").selectOption("The last move: L'");
    await button(page, "I turned it the other way").click();
    await expect(page.locator("#follow-now")).toHaveText(/L2\s+Back on track/);
    await button(page, "I made a wrong turn").click();
    await page.getByLabel("Which move went wrong?").selectOption("2 moves ago: B'");
    await button(page, "I skipped it").click();
    await expect(page.locator("#follow-move")).toHaveText("L'");
    await expectCube(page, `${SCRAMBLE} L`);
  });

  test("the screen is kept awake only while there are moves to make, from the first tap that allows it", async ({ page }) => {
    await page.addInitScript(() => {
      window.locks = 0;
      addEventListener("pointerdown", () => (window.hasTapped = true));
      navigator.wakeLock.request = async () => {
        if (!window.hasTapped) throw new DOMException("no gesture", "NotAllowedError");
        window.locks++;
        return { released: false, release: () => window.locks-- };
      };
    });
    await open(page, `${FOLLOWING}&step=4`);
    expect(await page.evaluate("locks")).toBe(0);
    await button(page, "Next move").click();
    await expect.poll(() => page.evaluate("locks")).toBe(1);
    await button(page, "Next move").click();
    await expect.poll(() => page.evaluate("locks")).toBe(0);
  });

  test("typed text is solved without being loaded first, and bad text is kept, as text", async ({ page }) => {
    await open(page);
    const bad = "R U <img src=x>";
    await field(page).fill(bad);
    await button(page, "Solve").click();
    await expect(page.locator("#entry-excerpt")).toContainText("<img");
    await expect(field(page)).toHaveValue(bad);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
    await expect(page.locator("#follow")).toBeHidden();
    await field(page).fill("R U");
    expect(await solve(page)).toEqual(["U'", "R'"]);
  });

  test("copies the moves and a link that opens at the same step elsewhere", async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await open(page, FOLLOWING);
    await button(page, "Next move").click();
    await button(page, "Copy moves").click();
    await expect.poll(clipboard).toBe("B' L' D F2 U' R'");
    const twizzle = new URL(await page.getByRole("link", { name: "Open in Twizzle" }).getAttribute("href"));
    expect(Object.fromEntries(twizzle.searchParams)).toEqual({ "setup-alg": SCRAMBLE, alg: "B' L' D F2 U' R'" });

    await page.keyboard.press("Control+v");
    await expect(field(page)).toHaveValue("B' L' D F2 U' R'");
    await button(page, "Undo").click();
    await button(page, "Copy link").click();
    await expect.poll(clipboard).toContain("#cube=");
    const link = await clipboard();
    await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
    await page.goto("about:blank");
    await page.goto(link);
    await expect(current(page)).toHaveText("L'");
    await expectCube(page, "R U F2 D' L");
  });

  test("a reload keeps the cube, the step, the bound, the text and Undo", async ({ page }) => {
    await open(page);
    await field(page).fill(SCRAMBLE);
    await solve(page);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    for (const reopen of [() => page.reload(), () => page.goto("./")]) {
      await reopen();
      await expect(current(page)).toHaveText("D");
      await expect(page.locator("#moves")).toContainText("the shortest possible");
      await expect(page.locator("#entry-text")).toHaveValue(SCRAMBLE);
    }
    await button(page, "Undo").click();
    await expectCube(page, "R U F2 D' L");
  });

  for (const [state, spoil] of Object.entries({
    blocked: () => {
      for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: () => JSON.parse("blocked") });
    },
    full: () => (Storage.prototype.setItem = () => JSON.parse("full")),
    garbled: () => {
      for (const storage of [localStorage, sessionStorage]) storage["rubik.session"] = storage["rubik.settings"] = '{"link":7';
    },
  })) {
    test(`${state} storage loses no cube`, async ({ page }) => {
      await page.addInitScript(spoil);
      await open(page, FOLLOWING);
      await button(page, "Next move").click();
      await expect(page).toHaveURL(/step=1/);
      await page.reload();
      await expect(current(page)).toHaveText("L'");
      await expectCube(page, "R U F2 D' L");
    });
  }

  test("solves to a pattern from the gallery", async ({ page }) => {
    await open(page, "#scramble=R");
    await button(page, "Patterns").click();
    await button(page, "Chequerboard").click();
    await expect(page.getByText("They make a pattern: Chequerboard")).toBeVisible();
    await expect(page.locator("#moves")).toContainText("the shortest possible");
    await moves(page).last().click();
    await button(page, "Next move").click();
    await expect(page.getByText("The pattern is complete.")).toBeVisible();
    await expectCube(page, "M2 E2 S2");
  });

  test("the home view is a setting that lasts", async ({ page }) => {
    await open(page);
    await button(page, "Settings").click();
    await page.getByLabel("Home view").selectOption("Yellow up, blue front");
    await button(page, "Close").click();
    await page.reload();
    await settle(page);
    await button(page, "Reset").click();
    expect((await shown(page)).replace(/(.)\1{8}/g, "$1")).toBe("YRBWOG");
  });
});

test("Space steps through an answer that was asked for by keyboard", async ({ page }) => {
  await open(page);
  await field(page).fill("R U F");
  for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
  await expect(button(page, "Next move")).toBeFocused();
  await expect(page.locator("#follow-count")).toHaveText("Move 1 of 3");
  await page.keyboard.press("Space");
  await expect(page.locator("#follow-count")).toHaveText("Move 2 of 3");
});

test("a pasted link of this page opens at its step", async ({ page }) => {
  await open(page);
  await field(page).fill("https://example.org/rubik/#scramble=R_U&moves=U'_R'&step=1");
  await button(page, "Load").click();
  await expect(page.locator("#follow-count")).toHaveText("Move 2 of 2");
});
