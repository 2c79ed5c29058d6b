// Nothing is lost, nothing moves under a finger, and the page keeps to the browser's own habits.

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { SOLVED, button, field, goHome, moves, open, shown } from "./page.js";

const MIXED = "D2 F' R2 U B2 L' D' R F2 U' B L2 D R' U2 F L' B2 D' R2 F U2";
const FOLLOWING = "#scramble=R U F2 D' L B&moves=B' L' D F2 U' R'";
const count = (page) => page.locator("#follow-count");

test.use({ viewport: { width: 360, height: 640 }, reducedMotion: "reduce", webgl: false });

test("Next keeps its place through a whole lesson, and every instruction is in sight", async ({ page }) => {
  await open(page, `#scramble=${MIXED}`);
  await button(page, "Lesson").click();
  await expect(page.locator("#lesson")).toBeVisible();
  const seen = await page.evaluate(() => {
    const [seen, box] = [[], (id) => document.getElementById(id).getBoundingClientRect()];
    for (const card = document.getElementById("follow"); card.dataset.kind !== "finished"; document.getElementById("next").click()) {
      const fits = box("follow-words").top >= box("follow-now").top - 1 && box("follow-words").bottom <= box("next").top;
      seen.push({ kind: card.dataset.kind, next: JSON.stringify(box("next")), fits });
    }
    return seen;
  });
  expect(seen.filter(({ kind }) => kind === "hold").length).toBeGreaterThan(5);
  expect(new Set(seen.map(({ next }) => next)).size).toBe(1);
  expect(seen.filter(({ fits }) => !fits)).toEqual([]);
  await expect(button(page, "Solve another cube")).toBeInViewport({ ratio: 1 });
});

test("the face keeps its place from the first sticker to an impossible cube", async ({ page }) => {
  await open(page);
  await button(page, "Paint it").click();
  const places = new Set();
  for (const face of ["ggggggggg", "rrrrrrrrr", "bbbbbbbbb", "ooooooooo", "wwwwwwwww", "yyyyyyyy", "y", "r"]) {
    await page.keyboard.type(face);
    places.add(JSON.stringify(await page.locator("#paint-face").boundingBox()));
  }
  await expect(page.getByRole("heading", { name: "Impossible cube" })).toBeInViewport();
  expect(places.size).toBe(1);
});

test("the second half of a double click lands on nothing new, but Next can be clicked twice", async ({ page }) => {
  await open(page, `${FOLLOWING}&step=4`);
  await button(page, "Next move").dblclick();
  await expect(count(page)).toHaveText("Finished");
  await open(page, FOLLOWING);
  await button(page, "I made a wrong turn").dblclick();
  await expect(page.getByRole("dialog")).toBeVisible();
  await expect(count(page)).toHaveText("Move 1 of 6");
});

test("the stepping keys work after the speed menu and after a dialog", async ({ page }) => {
  await open(page, FOLLOWING);
  await page.getByLabel("Speed").dispatchEvent("pointerdown");
  await page.getByLabel("Speed").focus();
  await page.getByLabel("Speed").selectOption("Slow");
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(page.getByLabel("Speed")).toHaveValue("2500");
  await button(page, "Help").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Space");
  await expect(count(page)).toHaveText("Move 4 of 6");
});

test("Back closes a dialog or the editor, and closing one leaves nothing for Back to undo", async ({ page }) => {
  await page.goto("guarantees.html");
  await open(page, FOLLOWING);
  await button(page, "Next move").click();
  await button(page, "Settings").click();
  await page.goBack();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(count(page)).toHaveText("Move 2 of 6");
  await goHome(page);
  await button(page, "Paint it").click();
  await page.goBack();
  await expect(button(page, "Continue")).toBeVisible();

  await button(page, "Continue").click();
  await button(page, "I made a wrong turn").click();
  await page.getByLabel("Which move went wrong?").selectOption({ index: 1 });
  await button(page, "I skipped it").click();
  await expect(page).toHaveURL(/step=0/);
  await expect(count(page)).toHaveText("Move 1 of 6");
  await page.goBack();
  await expect(page).toHaveURL(/guarantees/);
});

test("a second paste replaces the first", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page);
  for (const text of ["R U F", "L2"]) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await field(page).click();
    await page.keyboard.press("Control+v");
    await expect(field(page)).toHaveValue(text);
  }
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveText(["L2"]);
});

test("a reconstruction offers its scramble, and a damaged link says so where it is seen", async ({ page }) => {
  await open(page, "#scramble=R U&moves=U'");
  await expect(page.getByText("This link is damaged")).toBeInViewport({ ratio: 1 });
  await field(page).fill("F R\nR' // cross\nF'");
  await button(page, "Load").click();
  await page.getByRole("button", { name: "Load its scramble" }).click();
  await button(page, "Solve").click();
  await expect(moves(page)).toHaveText(["R'", "F'"]);
});

test("two tabs share their settings and painting, and each keeps its own cube", async ({ page, context }) => {
  const other = await context.newPage();
  await open(other, FOLLOWING);
  await open(page, "#scramble=");
  await button(page, "Paint it").click();
  await page.keyboard.type("bb");
  await button(page, "Settings").click();
  await page.getByLabel("Appearance").selectOption("Dark");
  await expect(other.locator("html")).toHaveAttribute("data-theme", "dark");
  await other.getByLabel("Speed").selectOption("Fast");
  await button(other, "Next move").click();
  for (const tab of [page, other]) await tab.reload();

  await expect(count(other)).toHaveText("Move 2 of 6");
  await expect(button(page, "blue, 6 left")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.locator("#pace")).toHaveValue("250");
  await goHome(page);
  expect(await shown(page)).toBe(SOLVED);
});

test("each step is spoken on request, by a voice of the device's own", async ({ page }) => {
  await page.addInitScript(() => {
    window.said = [];
    window.SpeechSynthesisUtterance = class {
      constructor(text) {
        this.text = text;
      }
    };
    speechSynthesis.getVoices = () => [false, true].map((localService) => ({ localService, lang: "en-GB", default: !localService }));
    speechSynthesis.speak = ({ text, voice }) => window.said.push([text, voice.localService]);
  });
  await open(page, `${FOLLOWING}&step=3`);
  await button(page, "Next move").click();
  await button(page, "Speak each step").click();
  await button(page, "Next move").click();
  const expected = [["Turn the top layer to the right.", true], ["Turn the right layer down, towards you.", true]];
  expect(await page.evaluate("said")).toEqual(expected);
});

test("a browser's translation changes no notation, and nothing that the page relies on", async ({ page }) => {
  // As a browser does, it replaces each text node that is not marked to be left alone.
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) if (node.parentElement.translate && node.data.trim()) node.data = "übersetzt";
  };
  await open(page, FOLLOWING);
  await page.evaluate(translate);
  await expect(page.locator("#follow-move")).toHaveText("B'");
  await expect(page.locator("#solution")).toHaveText("B'L'DF2U'R'");
  await expect(page.locator("#pad button").first()).toHaveText("U");
  await page.locator("#pace").selectOption({ index: 3 });
  await expect(page.locator("#follow-words")).toHaveText("übersetzt");

  await page.keyboard.press("Escape");
  await page.locator("#geometry-open").click();
  await page.evaluate(translate);
  await page.locator("#geometry-piece").selectOption({ index: 25 });
  await expect(page.locator("#geometry-home td")).toHaveText(["1", "0", "0"]);
});

for (const visit of JSON.parse(readFileSync("www/tests/page/released.json", "utf8"))) {
  test(`what the first release stored opens whole: ${visit.name}`, async ({ page }) => {
    await page.addInitScript((visit) => {
      for (const key of ["settings", "paint", "session"]) if (visit[key]) localStorage[`rubik.${key}`] = JSON.stringify(visit[key]);
    }, visit);
    await open(page, `#${visit.address}`);
    expect(await shown(page)).toBe(visit.shown);
    await expect(page.locator(visit.move ? "#follow-move" : "#paint-title")).toHaveText(visit.move ?? /cube/);
    await expect(page.locator("#trouble-words")).toBeEmpty();
  });
}
