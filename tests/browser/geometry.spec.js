import { test, expect, screenshot, expectAccessible } from "./fixtures.js";

test.use({ viewport: { width: 360, height: 640 } });

const cells = (page, name) => page.locator(`#geometry-${name} td`);
const numbers = (text) => text.replaceAll("-", "−").split(" ");

test.beforeEach(async ({ page }) => {
  await page.goto("./");
  await page.getByRole("button", { name: "The geometry", exact: true }).click();
});

test("a face multiplies the matrix only of a piece that it carries", async ({ page }) => {
  await expect(page.locator("#geometry-piece :checked")).toHaveText("white-red-green corner");
  await expect(cells(page, "rotation")).toHaveText(numbers("1 0 0 0 1 0 0 0 1"));

  await page.locator("#geometry-R").click();
  await expect(cells(page, "rotation")).toHaveText(numbers("1 0 0 0 0 1 0 -1 0"));
  await expect(cells(page, "home")).toHaveText(numbers("1 1 1"));
  await expect(cells(page, "position")).toHaveText(numbers("1 1 -1"));
  await expect(page.locator("#geometry-verdict")).toContainText("(1, 0, 0)·(1, 1, −1) = 1");
  await expect(page.locator("#geometry-faces [data-carries]")).toHaveText([/right/, /top/, /back/]);
  await screenshot(page, "geometry");
  await expectAccessible(page);

  await page.locator("#geometry-F").click();
  await expect(page.locator("#geometry-verdict")).toContainText("= −1, so turning the front face leaves R as it is");
  await expect(page.locator("#stage")).not.toHaveAttribute("aria-busy");
  await expect(cells(page, "rotation")).toHaveText(numbers("1 0 0 0 0 1 0 -1 0"));

  await page.locator("#geometry-U").click();
  await expect(cells(page, "rotation")).toHaveText(numbers("0 1 0 0 0 1 1 0 0"));
  await expect(cells(page, "position")).toHaveText(numbers("1 1 1"));
});

test("any piece can be picked, from the list or from the cube", async ({ page }) => {
  const piece = page.getByLabel("Piece", { exact: true });
  await expect(piece.locator("option")).toHaveCount(26);
  await piece.selectOption("yellow centre");
  await expect(cells(page, "home")).toHaveText(numbers("0 -1 0"));
  await page.locator("#geometry-D").click();
  await expect(page.locator("#geometry-verdict")).toContainText("only spins this centre");
  await expect(cells(page, "rotation")).toHaveText(numbers("1 0 0 0 1 0 0 0 1"));

  await page.locator("#geometry-U").click();
  await expect(page.locator("#stage")).not.toHaveAttribute("aria-busy");
  await page.getByRole("button", { name: "Flat view" }).click();
  await page.locator('#net [data-sticker="19"]').click();
  await expect(piece.locator(":checked")).toHaveText("white-red edge");
  await expect(cells(page, "position")).toHaveText(numbers("0 1 1"));
  await expect(page.locator("#net [data-sticker]:not([data-dimmed])")).toHaveCount(2);

  await page.getByRole("button", { name: "Close the geometry" }).click();
  await expect(page.locator("#net [data-dimmed]")).toHaveCount(0);
});

test("the numbers follow a layer that is part of the way round", async ({ page }) => {
  const { x, y, width, height } = await page.locator("#canvas").boundingBox();
  // Along the top row of the front face, to the left.
  await page.mouse.move(x + width * 0.45, y + height * 0.48);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.3, y + height * 0.45, { steps: 3 });
  await expect(cells(page, "rotation").first()).toHaveText(/^0\.\d\d$/);
  const [cosine, , sine] = (await cells(page, "rotation").allTextContents()).map((text) => Number(text.replace("−", "-")));
  expect(Math.hypot(cosine, sine)).toBeCloseTo(1, 1);
  expect(sine).toBeLessThan(0);
  await screenshot(page, "geometry-turning");
  await page.mouse.up();
  await expect(cells(page, "rotation")).toHaveText(numbers("0 0 -1 0 1 0 1 0 0"));
});
