// Using the page as a person does, and reading what it shows.

import { expect } from "./fixtures.js";

export const SOLVED = [..."WRGYOB"].map((colour) => colour.repeat(9)).join("");

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page) => page.getByRole("textbox", { name: "Cube or scramble" });
export const moves = (page) => page.getByRole("list", { name: "Solution" }).getByRole("listitem");

/** Waits until the page has started and the picture has caught up. */
export async function settle(page) {
  await expect(page.locator("#main")).not.toHaveAttribute("inert");
  await expect(page.locator("#stage")).not.toHaveAttribute("aria-busy");
}

export async function open(page, fragment = "") {
  await page.goto(`./${fragment}`);
  await settle(page);
}

/** The initials of the 54 colours on the net. */
export async function shown(page) {
  await settle(page);
  const initials = (squares) => squares.map((square) => square.dataset.colour?.[0] ?? ".").join("");
  return (await page.locator("#net [data-sticker]").evaluateAll(initials)).toUpperCase();
}

/** Presses Solve, and returns the moves once the page has stopped looking for fewer. */
export async function solve(page) {
  await button(page, "Solve").click();
  await expect(page.locator("#moves")).toBeVisible();
  await expect(page.locator("#moves")).not.toHaveAttribute("data-searching");
  return moves(page).allTextContents();
}

/** Returns to the first screen. */
export async function goHome(page) {
  if ((await page.locator("#main").getAttribute("data-screen")) !== "home") await page.keyboard.press("Escape");
  await expect(page.locator("#home")).toBeVisible();
}

/** Presses a turn's button, after asking for the buttons if the screen is too small to show them unasked. */
export async function turn(page, name) {
  if (await page.locator("#pad").isHidden()) await button(page, "Turn").click();
  await page.locator("#pad").getByRole("button", { name, exact: true }).click();
}

/** Checks that the cube on screen is the one that `scramble` makes, and leaves it so. */
export async function expectCube(page, scramble) {
  const before = await shown(page);
  await goHome(page);
  await field(page).fill(scramble);
  await field(page).press("Enter");
  await expect(field(page)).not.toHaveAttribute("aria-invalid");
  expect(before, `the cube after ${scramble}`).toBe(await shown(page));
}

/** The cube in three dimensions, without the buttons around it. */
export async function picture(page) {
  await settle(page);
  const { x, y, width, height } = await page.locator("#canvas").boundingBox();
  return (await page.screenshot({ clip: { x: x + 55, y, width: width - 70, height } })).toString("base64");
}
