// The page for everyone: on any screen, light or dark, by keyboard, and without colour vision.

import { expect, expectAccessible, screenshot, test } from "./fixtures.js";
import { button, field, open, settle, shown, SOLVED } from "./page.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const FOLLOWING = "#scramble=R U F2 D' L B2 R' D F U2 L' B&moves=B' L U2 F' D' R B2 L' D F2 U' R'";

for (const [width, height, colorScheme] of [
  [360, 640, "light"],
  [740, 360, "dark"],
  [768, 1024, "dark"],
  [1440, 900, "light"],
]) {
  test(`the main states fit and pass axe at ${width}×${height}, ${colorScheme}`, async ({ page }) => {
    const check = async (state, ...inSight) => {
      await settle(page);
      for (const control of inSight) await expect(control).toBeInViewport({ ratio: 1 });
      expect(await page.locator("#panel").evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
      await screenshot(page, `${state}-${width}`);
      await expectAccessible(page);
    };
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await open(page);
    const ways = ["Scan it", "Paint it", "Scramble", "Solve", "Lesson", "Hint", "Patterns", Math.min(width, height) < 600 ? "Turn" : "R"];
    await check("first", field(page), ...ways.map((name) => button(page, name)));
    await open(page, FOLLOWING);
    await check("following", button(page, "Next move"), button(page, "I made a wrong turn"));
    await open(page, `${FOLLOWING}&step=12`);
    await check("ending", button(page, "Solve another cube"));
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`the dialogs and a refusal pass axe, ${colorScheme}`, async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await page.emulateMedia({ colorScheme });
    await open(page, FOLLOWING);
    for (const name of ["I made a wrong turn", "Patterns", "Settings", "Help"]) {
      if (name === "Patterns") await button(page, "Close the solution").click();
      await button(page, name).click();
      await screenshot(page, `${name.split(" ").at(-1).toLowerCase()}-${colorScheme}`);
      await expectAccessible(page);
      await page.keyboard.press("Escape");
      await expect(button(page, name)).toBeFocused();
    }
    await field(page).fill("R U Q F");
    await field(page).press("Enter");
    await expect(page.locator("#entry-error")).toBeInViewport();
    await screenshot(page, `refusal-${colorScheme}`);
    await expectAccessible(page);
  });
}

test("a cube is entered, solved and followed with Tab and Enter alone", async ({ page }) => {
  const tabTo = async (control) => {
    for (let presses = 0; !(await control.evaluate((element) => element.matches(":focus"))); presses++) {
      expect(presses).toBeLessThan(30);
      await page.keyboard.press("Tab");
    }
  };
  await open(page);
  await tabTo(field(page));
  await page.keyboard.type("R U'\n");
  await expect(button(page, "Solve")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator("#follow-now")).toHaveText(/Move 1 of 2\s+Turn the top layer to the left\./);
  await tabTo(button(page, "Next move"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Space");
  expect(await shown(page)).toBe(SOLVED);
  await expect(button(page, "Next move")).toBeFocused();
  await expect(page.getByRole("img", { name: "The cube" })).toHaveAccessibleDescription(/^top: (white, ){8}white\./);
});

test("the colour-blind palette gives each colour its own symbol", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, "#scramble=R U F2 D' L B2 R' D F U2");
  await button(page, "Settings").click();
  await page.getByLabel("Colour-blind palette").check();
  await button(page, "Close").click();
  await settle(page);
  await screenshot(page, "symbols");
  await button(page, "Flat view").click();
  await settle(page);
  await screenshot(page, "symbols-flat");
  const symbols = await page
    .locator("#net [data-sticker]")
    .evaluateAll((squares) => squares.map((square) => getComputedStyle(square, "::before").clipPath));
  expect(new Set(symbols).size).toBe(6);
});
