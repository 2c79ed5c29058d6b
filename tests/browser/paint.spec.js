// Painting a cube, and mending an impossible one.

import { expect, expectAccessible, screenshot, test } from "./fixtures.js";

const NAMES = { U: "white", R: "red", F: "green", D: "yellow", L: "orange", B: "blue" };
const SOLVED = [..."URFDLB"].map((face) => face.repeat(9)).join("");
// R U F
const CUBE = "UUUUUULLDFBBFRRFRRFFRFFRDDRRRUDDBDDBFFDLLDLLBLLLUBBUBB";

const colours = (facelets, names = NAMES) => [...facelets].map((letter) => names[letter]);
const changed = (facelets, changes) => [...facelets].map((letter, index) => changes[index] ?? letter).join("");
const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const repairs = (page) => page.getByRole("list", { name: "Repairs" }).getByRole("button");
const square = (page, index) => page.locator(`#net [data-sticker="${index}"]`);

async function expectNet(page, expected) {
  const shown = () => page.locator("#net [data-sticker]").evaluateAll((all) => all.map((one) => one.dataset.colour));
  await expect.poll(shown).toEqual(expected);
}

async function enter(page, text) {
  await page.getByRole("textbox", { name: "Cube or scramble" }).fill(text);
  await button(page, "Load").click();
}

test.use({ viewport: { width: 360, height: 640 } });

test("painting counts down, fills nothing in, undoes, and survives a reload", async ({ page }) => {
  await page.goto("./");
  await button(page, "Paint it").click();
  await square(page, 8).click();
  await button(page, "red, 8 left").click();
  await square(page, 9).click();
  await expect(button(page, "red, 7 left")).toBeVisible();
  await expect(square(page, 20)).not.toHaveAttribute("data-colour");
  await screenshot(page, "paint-phone");
  await expectAccessible(page);

  await button(page, "Undo").click();
  await expect(square(page, 9)).not.toHaveAttribute("data-colour");
  await button(page, "yellow, 8 left").click();
  await button(page, "right sticker of the top-front-right corner: blank").click();

  await page.reload();
  await expect(square(page, 9)).toHaveAttribute("data-colour", "yellow");
  await expect(page.locator("#net [data-marked]")).toHaveCount(0);
  await expect(button(page, "yellow, 7 left")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Close").click();
  await expectNet(page, colours(SOLVED));
  await button(page, "Paint it").click();
  await expect(square(page, 8)).toHaveAttribute("data-colour", "white");
  await page.goto(`./#cube=${CUBE}`);
  await expectNet(page, colours(CUBE));
});

test("the 3D cube can be painted", async ({ page }) => {
  await page.goto("./");
  await button(page, "Paint it").click();
  await button(page, "Flat view").click();
  await button(page, "blue, 8 left").click();
  await page.locator("#canvas").click();
  await expect(button(page, "blue, 7 left")).toBeVisible();
  await page.setViewportSize({ width: 1100, height: 700 });
  await screenshot(page, "paint-desktop");
});

test("a cube in another scheme is typed with the keyboard alone, and solved", async ({ page }) => {
  const japanese = { ...NAMES, D: "blue", B: "yellow" };
  await page.goto("./");
  await button(page, "Paint it").press("Enter");
  const faces = [..."FRBLUD"].map((face) => CUBE.substr(9 * "URFDLB".indexOf(face), 9)).join("");
  await page.keyboard.type(colours(faces, japanese).map((name) => name[0]).join(""));
  await page.keyboard.press("ArrowDown");
  await expect(button(page, "front sticker of the front-left edge: green")).toBeFocused();
  await page.keyboard.type("o");
  await expect(repairs(page).first()).toContainText("from orange to green");
  await page.keyboard.press("Backspace");
  await button(page, "Solve this cube").press("Enter");
  await expectNet(page, colours(CUBE, japanese));
  await expect(page.getByRole("list", { name: "Solution" }).getByRole("listitem")).toHaveText(["F'", "U'", "R'"]);
});

test("an impossible paste is explained and marked, and mended only on request", async ({ page }) => {
  const misread = changed(CUBE, { 19: "D" });
  await page.goto("./");
  await enter(page, misread);
  await expect(page.locator("#paint-verdict")).toContainText("green has 8 and yellow has 10");
  await expect(square(page, 19)).toHaveAttribute("data-marked");
  await expectNet(page, colours(misread));
  await expect(repairs(page).first()).toBeInViewport();
  await screenshot(page, "mend-phone");
  await expectAccessible(page);

  await repairs(page).first().click();
  await expectNet(page, colours(CUBE));
  await screenshot(page, "mended-phone");
  await button(page, "Undo").click();
  await expectNet(page, colours(misread));
  await square(page, 19).click();
  await expectNet(page, colours(misread));
  await button(page, "green, 1 left").click();
  await expect(button(page, "Solve this cube")).toBeInViewport();
  await button(page, "Solve this cube").click();
  await expect(button(page, "Ready")).toBeFocused();
  await expect(page).toHaveURL(new RegExp(CUBE));
});

test("a face entered upside down is mended, and a double click does not confirm that", async ({ page }) => {
  await page.goto("./");
  await enter(page, CUBE.slice(0, 45) + [...CUBE.slice(45)].reverse().join(""));
  await expect(repairs(page).first()).toContainText("the back face half a turn");
  await screenshot(page, "mend-face-phone");
  await repairs(page).first().dblclick();
  await expectNet(page, colours(CUBE));
  await expect(button(page, "Solve this cube")).toBeVisible();
});

test("a twisted corner in a link says how to fix the cube by hand", async ({ page }) => {
  await page.setViewportSize({ width: 1100, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`./#cube=${changed(SOLVED, { 8: "F", 9: "U", 20: "R" })}`);
  await expect(page.locator("#paint-verdict")).toContainText("wrongly assembled");
  await expect(repairs(page).first()).toHaveText("By hand, twist the top-front-right corner anticlockwise.");
  await expect(repairs(page).filter({ hasText: "corner anticlockwise" })).toHaveCount(8);
  await screenshot(page, "mend-desktop-dark");
  await expectAccessible(page);
  await repairs(page).first().hover();
  await expect(page.locator("#net [data-sticker]:not([data-dimmed])")).toHaveCount(3);
  await page.keyboard.press("Escape");
  await expectNet(page, colours(SOLVED));
});

test("pasted hex colours that could be read two ways are shown for checking", async ({ page }) => {
  const hex = { U: "f0f0f0", R: "d03020", F: "10a050", D: "f0e020", L: "d03220", B: "1050d0" };
  await page.goto("./");
  await enter(page, colours(CUBE, hex).join(" "));
  await expect(page.getByRole("heading", { name: "Check your cube" })).toBeVisible();
  await expect(page.locator("#net [data-marked]").first()).toBeVisible();
  await page.emulateMedia({ colorScheme: "dark" });
  await screenshot(page, "review-phone-dark");
  await button(page, "Undo").click();
  await expectNet(page, colours(SOLVED));
});

test("undoing an impossible paste brings a painting back", async ({ page }) => {
  await page.goto("./");
  await button(page, "Paint it").click();
  await square(page, 45).click();
  await button(page, "Close").click();
  await enter(page, changed(SOLVED, { 26: "R" }));
  await expect(square(page, 45)).toHaveAttribute("data-colour", "blue");
  await button(page, "Undo").click();
  await button(page, "Paint it").click();
  await expect(square(page, 45)).toHaveAttribute("data-colour", "white");
});
