// Find the shortest: the estimate, the table, the bound as it rises, Cancel, and several workers on one cube.

import { expect, expectAccessible, screenshot, test } from "./fixtures.js";
import { button, moves, open, solve } from "./page.js";

const MIXED = "F2 D' L U2 B R' D2 F L' U R2 B' D L2 F' U' R B2 D' F U2 L' B R D";
// Sixteen moves solve this cube and no fewer, which is more than the quick method can show.
const SIXTEEN = "L2 F D' R B2 U' L F2 D R' U2 B L' D2 F' R";
const PATIENT = { timeout: 120_000 };

const card = (page) => page.getByRole("region", { name: "The shortest solution" });
const bound = (page) => card(page).getByRole("status");

test.use({ webgl: false });
test.describe.configure({ timeout: 240_000 });

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("it gives an estimate first, and Cancel keeps the answer and the bound", async ({ page }) => {
    await open(page, `#scramble=${MIXED}`);
    await solve(page);
    await button(page, "Find the shortest").click();
    await expect(card(page)).toContainText(/should take \d+ .*to \d+ (second|minute)/);
    await expect(card(page).getByLabel("Table")).toBeHidden();
    await expect(button(page, "Start")).toBeFocused();
    await expectAccessible(page);
    await screenshot(page, "shortest-offer-phone");

    await button(page, "Start").click();
    await expect(card(page).getByRole("progressbar", { name: "Building the table" })).toBeVisible(PATIENT);
    await expect(bound(page)).toHaveText(/^\d+ moves; none under 1[67]$/, PATIENT);
    await expect(card(page).getByRole("progressbar", { name: /About .* left/ })).toBeVisible(PATIENT);
    await screenshot(page, "shortest-running-phone");
    await button(page, "Cancel").click();

    await expect(button(page, "Start")).toBeFocused();
    const kept = await bound(page).textContent();
    expect(kept).toMatch(new RegExp(`^\\d+ moves; none under 1[67]$`));
    await page.reload();
    await button(page, "Find the shortest").click();
    await expect(bound(page)).toHaveText(kept);

    // The table was kept too, so this time nothing is built.
    await button(page, "Start").click();
    await expect(card(page).getByRole("progressbar", { name: /Building|About/ })).toBeVisible(PATIENT);
    await expect(card(page)).not.toContainText("Building the table");
    await expectAccessible(page);
    await button(page, "Close the solution").click();
    await expect(card(page)).toBeHidden();
  });
});

test.describe("on a desktop", () => {
  test.use({ viewport: { width: 1000, height: 700 }, device: { deviceMemory: 8, hardwareConcurrency: 2 } });

  test("Solve offers the search and a larger table, and two workers finish it", async ({ page }) => {
    await open(page, `#scramble=${SIXTEEN}`);
    await page.getByRole("combobox", { name: "Method" }).selectOption("optimal");
    await solve(page);
    await expect(button(page, "Start")).toBeInViewport();
    await card(page).getByLabel("Table").selectOption({ index: 1 });
    await expect(card(page)).toContainText("350 MB table");
    await screenshot(page, "shortest-offer-desktop");
    await card(page).getByLabel("Table").selectOption({ index: 0 });

    await button(page, "Start").click();
    await expect(bound(page)).toHaveText("16 moves; none is shorter", PATIENT);
    await expect(button(page, "Start")).toBeDisabled();
    if (await button(page, "Use it").isEnabled()) await button(page, "Use it").click();
    await expect(moves(page)).toHaveCount(16);
    await expectAccessible(page);
    await screenshot(page, "shortest-done-desktop");
    await button(page, "Close").click();
    await expect(card(page)).toBeHidden();
    await expect(button(page, "Find the shortest")).toBeDisabled();

    await button(page, "Close the solution").click();
    expect(await solve(page)).toHaveLength(16);
    await expect(page.locator("#moves")).toContainText("the shortest possible");
  });
});
