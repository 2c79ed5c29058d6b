// The learned method: its weights, its estimates, its beam, and how a search ends.

import { expect, expectAccessible, screenshot, test } from "./fixtures.js";

const MIXED = "F2 D' L U2 B R' D2 F L' U R2 B' D L2 F' U' R B2 D' F U2 L' B R D";
// tests/learned.rs expects the same answer natively.
const ANSWER = "F2 L2 U2 B2 U2 D L' U L' U B F' L' B' D' F' D2 R2 L D2";

test.use({ webgl: false });

const card = (page) => page.getByRole("region", { name: "What the network thinks" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const moves = (page) => page.getByRole("list", { name: "Solution" }).getByRole("listitem");
const chooseNetwork = (page) => page.getByRole("combobox", { name: "Method" }).selectOption("learned");
const chooseBeam = (page, width) =>
  page.getByLabel("Beam").selectOption({ index: [1, 64, 256, 1024, 4096, 16384, 65536].indexOf(width) });

test("the weights are fetched once, on first use, and the estimates follow the cube", async ({ page, context }) => {
  const fetched = [];
  context.on("request", (request) => {
    if (request.url().endsWith(".safetensors")) fetched.push(request.url());
  });
  await page.goto("./#scramble=F R U");
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveCount(3);
  await expect(card(page)).toBeHidden();
  expect(fetched).toEqual([]);

  await button(page, "Close the solution").click();
  await chooseNetwork(page);
  for (const name of ["U': 2.0", "R': 1.0", "F': 0.0"]) {
    await card(page)
      .getByRole("button", { name: `${name} moves left, the nearest` })
      .click();
  }
  await expect(card(page).getByRole("button", { name: "no estimate" })).toHaveCount(18);
  expect(fetched).toHaveLength(1);
});

test("a narrow beam misses and says so, and the default beam gives the native answer", async ({ page }) => {
  await page.goto(`./#scramble=${MIXED}`);
  await chooseNetwork(page);
  await chooseBeam(page, 1);
  await button(page, "Solve").click();
  await expect(page.getByRole("alert").filter({ hasText: /network found no answer/ })).toBeVisible();
  await expect(moves(page)).toHaveCount(0);

  await chooseBeam(page, 1024);
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveText(ANSWER.split(" "));
});

test("a wide beam shows its progress and can be cancelled", async ({ page }) => {
  await page.goto(`./#scramble=${MIXED}`);
  await chooseNetwork(page);
  await chooseBeam(page, 65536);
  await button(page, "Solve").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^[1-9]/);
  await button(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(moves(page)).toHaveCount(0);

  await chooseBeam(page, 256);
  await button(page, "Solve").click();
  await expect(moves(page).first()).toBeVisible();
});

test("a failed download is explained, and can be tried again", async ({ page, context, problems }) => {
  problems.allow(/safetensors/);
  await context.route(/safetensors/, (route) => route.abort(), { times: 1 });
  await page.goto("./#scramble=R");
  await chooseNetwork(page);
  await expect(card(page).getByRole("alert")).toContainText("could not be downloaded");
  await button(page, "Try again").click();
  await expect(button(page, "R': 0.0 moves left, the nearest")).toBeVisible();
});

for (const [name, viewport, colorScheme] of [
  ["phone", { width: 360, height: 640 }, "light"],
  ["desktop", { width: 1100, height: 700 }, "dark"],
]) {
  test(`the card is accessible on a ${name}`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.goto("./#scramble=R U F' L2 D B R2 U'");
    await chooseNetwork(page);
    await card(page).getByRole("button", { name: "the nearest" }).first().scrollIntoViewIfNeeded();
    await screenshot(page, `network-${name}`);
    await expectAccessible(page);
  });
}
