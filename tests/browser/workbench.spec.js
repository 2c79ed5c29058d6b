// The workbench, used as a speedcuber would on a phone.

import { expect, expectAccessible, screenshot, test } from "./fixtures.js";
import { SOLVED, button, open, shown } from "./page.js";

const SCRAMBLE = "#scramble=D'_L_D_L_R_D_B'_L_R2_U2_D2_F'_R_U'_L_B'";

const answers = (page) => page.getByRole("list", { name: "Answers" }).getByRole("button");
const choose = (page, name, value) => page.getByRole("combobox", { name, exact: true }).selectOption(value);
const status = (page) => page.locator("#workbench-status");

test.use({ viewport: { width: 390, height: 750 }, permissions: ["clipboard-read", "clipboard-write"] });

test("it is fetched on demand, compares crosses, and shares its question as a link", async ({ page, context }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page, SCRAMBLE);
  expect(fetched.filter((address) => address.includes("workbench"))).toEqual([]);
  await button(page, "Workbench").click();
  await choose(page, "Colour", "all");
  await expect(answers(page).first()).toContainText("white: z2 B' U2 R' F2 D'");
  await expect(status(page)).toHaveText("24 answers, the best on each colour.");
  await expectAccessible(page);
  await screenshot(page, "workbench-crosses");

  await choose(page, "Sort the answers", "ease");
  await button(page, "Copy all").click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied.trim().split("\n")).toHaveLength(24);
  await page.locator("#workbench-link").click();
  const other = await context.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(status(other)).toHaveText("24 answers, the best on each colour.");
  await expect(answers(other).first()).toContainText(copied.split("\n")[0]);
});

test("a case in slices is found and played by keyboard, and leaves the cube until it is applied", async ({ page }) => {
  await open(page);
  await button(page, "Workbench").press("Enter");
  await page.getByText("Scramble, pieces and more").press("Enter");
  await page.getByLabel("Scramble or case").fill("M2 U M U2 M' U M2");
  await page.keyboard.press("Enter");
  await choose(page, "Goal", "solved");
  await page.getByLabel("Layers, where").fill("M Q");
  await page.keyboard.press("Enter");
  await expect(page.locator("#workbench-error")).toContainText("At character 3");
  await screenshot(page, "workbench-more");
  await page.getByLabel("Layers, where").fill("M U");
  await page.keyboard.press("Enter");
  await expect(answers(page).first()).toContainText("7 stm");
  await expectAccessible(page);
  const before = await shown(page);
  await answers(page).first().press("Enter");
  await expect.poll(() => shown(page), { timeout: 30_000 }).toBe(SOLVED);
  await button(page, "Back one move").press("Enter");
  await expect(page.locator("#workbench-answers [data-now]")).toHaveText("U'");
  expect(await shown(page)).not.toBe(SOLVED);
  await screenshot(page, "workbench-playing");
  await button(page, "Make these moves").press("Enter");
  await expect(answers(page)).toHaveText([/Already solved/]);
  await button(page, "Undo").click();
  expect(await shown(page)).toBe(before);
});

test("tapped pieces join the goal", async ({ page }) => {
  await open(page, "#scramble=R");
  await button(page, "Workbench").click();
  await expect(answers(page).first()).toBeVisible();
  await button(page, "Flat view").click();
  for (const sticker of [8, 5]) await page.locator(`#net [data-sticker="${sticker}"]`).click();
  await expect(page.getByRole("combobox", { name: "Goal", exact: true })).toHaveValue("xcross");
});

test("a long search shows its depth and can be stopped, and too few layers are refused", async ({ page }) => {
  await open(page, `${SCRAMBLE}_U2_L2_D_B'_L_B2_R'&search=solved&on=bottom&layers=URFDLB&count=24`);
  await expect(status(page)).toContainText(/Searching depth 1\d/);
  await button(page, "Stop").click();
  await expect(status(page)).toContainText("Stopped at depth");
  for (const name of ["F", "B"]) await button(page.locator("#workbench-layers"), name).click();
  await expect(status(page)).toContainText("No sequence of the moves U R D L");
});
