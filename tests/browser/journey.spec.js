// A stranger with a phone and a mixed cube, from the first photo to the last turn.

import { expect, expectAccessible, screenshot, test } from "./fixtures.js";
import { SOLVED, button, expectCube, open, shown } from "./page.js";
import { asFiles, carelessShots, choosePhotos, photograph } from "./pictures.js";

const SCRAMBLE = "D2 F' L2 U B2 R' F U2 L D' B R2 U' F2 L' D R B' U L2";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

test("photos, one misread sticker, repair, solve, a wrong turn, solved", async ({ page, browser }) => {
  await open(page, `#scramble=${SCRAMBLE}`);
  const cube = await shown(page);
  await button(page, "Reset").tap();
  expect(await shown(page)).toBe(SOLVED);

  // In the photos, one red sticker has come out orange.
  const misread = cube.indexOf("R", 18);
  const photographed = [...cube].with(misread, "O").join("");
  await button(page, "Scan it").tap();
  await choosePhotos(page, asFiles(await photograph(browser, carelessShots(photographed))));

  // The reading is shown first, with that sticker put right and marked.
  const sticker = page.locator(`#net [data-sticker="${misread}"]`);
  await expect(page.getByRole("heading", { name: "Check your cube" })).toBeVisible();
  expect(await shown(page)).toBe(cube);
  await expect(sticker).toHaveAttribute("data-marked");
  await expect(page.locator("#net [data-marked]")).toHaveCount(1);
  await expect(button(page, "Solve")).toBeHidden();
  await screenshot(page, "journey-1-reading");
  await expectAccessible(page);

  // The stranger believes the photo, which makes the cube impossible. It stays so until they take the repair.
  await sticker.tap();
  await page.getByRole("button", { name: /^orange, / }).tap();
  await expect(page.getByRole("heading", { name: "Impossible cube" })).toBeVisible();
  expect(await shown(page)).toBe(photographed);
  await screenshot(page, "journey-2-impossible");
  await page.getByRole("list", { name: "Repairs" }).getByRole("button").first().tap();
  expect(await shown(page)).toBe(cube);
  await screenshot(page, "journey-3-repaired");
  await button(page, "Solve this cube").tap();
  await expect(page.locator("#follow-words")).toContainText("white centre on top and the green centre facing you");
  await screenshot(page, "journey-4-hold");
  await button(page, "Ready").tap();
  await screenshot(page, "journey-5-first-move");

  // They make each move that the page shows, except that the first quarter turn after the third goes the wrong way.
  const made = [];
  let hasSlipped = false;
  while (!(await page.locator("[data-kind=finished]").count())) {
    expect(made.length).toBeLessThan(45);
    await expect(button(page, "Next move")).toBeInViewport({ ratio: 1 });
    const move = await page.locator("#follow-move").textContent();
    if (!hasSlipped && made.length >= 3 && !move.endsWith("2")) {
      hasSlipped = true;
      made.push(move.endsWith("'") ? move[0] : `${move}'`);
      await button(page, "I made a wrong turn").tap();
      await screenshot(page, "journey-6-wrong-turn");
      await button(page, "I turned it the other way").tap();
      await expect(page.locator("#follow-count")).toHaveText("Back on track");
      await screenshot(page, "journey-7-going-on");
    } else {
      made.push(move);
      await button(page, "Next move").tap();
    }
  }
  expect(hasSlipped).toBe(true);
  expect(await shown(page)).toBe(SOLVED);
  await screenshot(page, "journey-8-solved");

  // The turns that their hands really made solve the cube that they really held.
  await expectCube(page, `${SCRAMBLE} ${made.join(" ")}`);
});
