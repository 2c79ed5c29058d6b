import { test, expect, screenshot, expectAccessible } from "./fixtures.js";
import { button, field, moves, solve, turn } from "./page.js";

const SCRAMBLE = "D2 F' R2 U B2 L' D' R F2 U' B L2 D R' U2 F L' B2 D' R2 F U2";
const PHONE = { width: 360, height: 640 };
const DESKTOP = { width: 1100, height: 720 };
const SIDES = ["top", "right", "front", "bottom", "left", "back"];
const BEGINNER = ["Cross", "First-layer corners", "Middle edges", "Top cross", "Top face", "Top corners", "Top edges"];

test.use({ reducedMotion: "reduce", viewport: PHONE, webgl: false });

async function open(page, method, scramble = SCRAMBLE) {
  await page.goto(`./#scramble=${scramble}`);
  await expect(page.locator("#main")).not.toHaveAttribute("inert");
  await page.getByRole("combobox", { name: "Method" }).selectOption(method);
}

/** What the flat view shows, once it has caught up. */
async function net(page) {
  await expect(page.locator("#stage")).not.toHaveAttribute("aria-busy");
  const read = (squares) => squares.map(({ dataset }) => ({ colour: dataset.colour, lit: !("dimmed" in dataset) }));
  return page.locator("#net [data-sticker]").evaluateAll(read);
}

/** A cube in a person's hands. It shares no code with the page, and understands only plain English. */
class Hand {
  static AXES = { top: [0, 1, 0], right: [1, 0, 0], front: [0, 0, 1], bottom: [0, -1, 0], left: [-1, 0, 0], back: [0, 0, -1] };

  constructor(colours) {
    this.stickers = colours.map((colour, index) => {
      const side = SIDES[Math.floor(index / 9)];
      const faces = Hand.AXES[side];
      const down = Hand.AXES[{ top: "front", bottom: "back" }[side] ?? "bottom"];
      const [right, row, column] = [cross(faces, down), (Math.floor(index / 3) % 3) - 1, (index % 3) - 1];
      return { colour, faces, at: faces.map((reach, axis) => reach + row * down[axis] + column * right[axis]) };
    });
  }

  /** A quarter turn that takes what points along `from` to point along `to`, of one layer or of the whole cube. */
  swing(from, to, layer) {
    const axis = cross(Hand.AXES[from], Hand.AXES[to]);
    const turned = (vector) => cross(axis, vector).map((value, index) => value + axis[index] * dot(axis, vector));
    for (const sticker of this.stickers.filter(({ at }) => !layer || dot(at, Hand.AXES[layer]) > 0)) {
      [sticker.at, sticker.faces] = [turned(sticker.at), turned(sticker.faces)];
    }
  }

  turn(instruction) {
    const [, layer, how] = instruction.match(/^Turn the (\w+) layer (.*)\.$/);
    if (how === "half way round") {
      const [from, to] = SIDES.slice(0, 3).filter((side) => dot(Hand.AXES[side], Hand.AXES[layer]) === 0);
      this.swing(from, to, layer);
      return this.swing(from, to, layer);
    }
    const [, from, to] = [
      [/anticlockwise|top goes left/, "top", "left"],
      [/clockwise|top goes right/, "top", "right"],
      [/left/, "front", "left"],
      [/right/, "front", "right"],
      [/^up/, "front", "top"],
      [/^down/, "front", "bottom"],
    ].find(([words]) => words.test(how));
    this.swing(from, to, layer);
  }

  hold(instruction) {
    const [, top] = instruction.match(/(\w+)(?: centre)?(?: is)? on top/);
    const [, front] = instruction.match(/(\w+) centre fac(?:es|ing) you/);
    if (this.sideOf(top) === "bottom") this.swing("bottom", "front");
    if (this.sideOf(top) !== "top") this.swing(this.sideOf(top), "top");
    for (let tries = 0; tries < 3 && this.sideOf(front) !== "front"; tries++) this.swing("front", "left");
  }

  sideOf(colour) {
    const centre = this.stickers.find((sticker) => sticker.colour === colour && dot(sticker.at, sticker.at) === 1);
    return SIDES.find((side) => dot(Hand.AXES[side], centre.at) === 1);
  }

  /** The colours of the piece at a place such as "top front right". */
  pieceAt(place) {
    const sides = place.split(" ").filter((side) => side !== "middle");
    const position = [0, 1, 2].map((axis) => sides.reduce((sum, side) => sum + Hand.AXES[side][axis], 0));
    const squares = this.stickers.filter(({ at }) => at.every((value, axis) => value === position[axis]));
    return squares.map(({ colour }) => colour).sort();
  }

  isSolved() {
    return this.stickers.every(({ colour, faces }) => dot(Hand.AXES[this.sideOf(colour)], faces) === 1);
  }
}

const dot = (first, second) => first.reduce((sum, value, axis) => sum + value * second[axis], 0);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

test("a scrambled cube is solved from the hints' words alone", async ({ page }) => {
  test.slow();
  await open(page, "beginner");
  const hand = new Hand((await net(page)).map(({ colour }) => colour));
  expect(hand.isSolved()).toBe(false);
  await button(page, "Hint").click();
  const stages = new Set();
  let piecesFound = 0;
  while (!hand.isSolved()) {
    await expect(page.locator("#hint-more")).toHaveText(/Ready|Show the moves/);
    if (await button(page, "Ready").isVisible()) {
      await expect(page.locator("#hint-what")).toBeInViewport({ ratio: 1 });
      hand.hold(await page.locator("#hint-what").textContent());
      await button(page, "Ready").click();
    }
    stages.add((await page.locator("#hint-title").textContent()).replace("Hint: ", ""));
    await expect(button(page, "Show the moves")).toBeInViewport({ ratio: 1 });
    const what = await page.locator("#hint-what").textContent();
    const [, colours, place] = what.match(/^The (.*?) (?:edge|corner) starts at the ([a-z ]+)/) ?? [];
    if (colours) {
      expect(hand.pieceAt(place), what).toEqual(colours.split(/, | and /).sort());
      piecesFound++;
    }
    await button(page, "Show the moves").click();
    await expect(page.locator("#hint-parts .notation").first()).toBeInViewport();
    const turns = await page.locator("#hint-parts .spelt-out").allTextContents();
    expect(turns).not.toEqual([]);
    turns.forEach((instruction) => hand.turn(instruction));
    const [, slot] = what.match(/It goes to the ([a-z ]+)/) ?? [];
    if (slot) expect(hand.pieceAt(slot), what).toEqual(colours.split(/, | and /).sort());
    await button(page, "Next hint").click();
  }
  expect(piecesFound).toBeGreaterThan(10);
  expect([...stages]).toEqual(BEGINNER);
  await expect(page.locator("#hint-what")).toContainText("finished");
});

test("a hint tells the piece, then the moves, and never the rest", async ({ page }) => {
  await open(page, "two-phase");
  await button(page, "Hint").click();
  await expect(page.locator("#hint-more")).toHaveText(/Ready|Show the moves/);
  if (await button(page, "Ready").isVisible()) await button(page, "Ready").click();
  await expect(page.locator("#hint-what")).toContainText(/The white and \w+ edge/);
  await expect(page.locator("#hint-hold")).toHaveText(/^White on top/);
  await expect(page.locator("#hint-parts li")).toHaveCount(0);
  await expect(page.locator("#net [data-arrow]")).toHaveCount(0);
  // Six centres, the edge and its slot.
  expect((await net(page)).filter(({ lit }) => lit)).toHaveLength(10);
  await screenshot(page, "hint-piece");
  await expectAccessible(page);

  await button(page, "Show the moves").click();
  await expect(page.locator("#hint-parts li")).not.toHaveCount(0);
  await expect(page.getByRole("list", { name: "Solution" })).toBeHidden();
  await net(page);
  await screenshot(page, "hint-moves");
  await expectAccessible(page);

  await button(page, "Close the hint").click();
  await expect(page.locator("#hints")).toBeHidden();
  expect((await net(page)).every(({ lit }) => lit)).toBe(true);
});

test("making a hint's moves brings the next, and a turn of one's own leaves the cube held as it is", async ({ page }) => {
  await page.setViewportSize(DESKTOP);
  await open(page, "cfop");
  await button(page, "Hint").click();
  await expect(page.locator("#hint-what")).toContainText("Turn the cube over");
  await button(page, "Ready").click();
  await button(page, "Show the moves").click();
  const cross = await page.locator("#hint-parts .notation").allTextContents();

  await turn(page, cross[0].startsWith("L") ? "R" : "L");
  await expect(page.locator("#hint-what")).toContainText("your own way");
  await button(page, "Next hint").click();
  await expect(page.locator("#hint-what")).toContainText("Find the white edges");
  expect((await net(page))[4].colour).toBe("yellow");

  await button(page, "Show the moves").click();
  await page.reload();
  await expect(page.locator("#hint-parts li")).not.toHaveCount(0);
  for (const name of await page.locator("#hint-parts .notation").allTextContents()) await turn(page, name);
  await expect(page.locator("#hint-parts li")).toHaveCount(0);

  await button(page, "Close the hint").click();
  await button(page, "Continue").click();
  await expect(page.locator("#lesson-title")).toHaveText("F2L");
});

for (const [method, stages] of [
  ["beginner", BEGINNER],
  ["cfop", ["Cross", "F2L", "OLL", "PLL"]],
]) {
  for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    test(`${method} is followed stage by stage on a ${size}`, async ({ page }) => {
      await page.setViewportSize(viewport);
      await open(page, method);
      await button(page, "Solve").click();
      for (const [index, name] of stages.entries()) {
        await expect(page.locator("#lesson-title")).toHaveText(name);
        if (index === (method === "beginner" ? 1 : 0)) {
          await expect(page.locator("#follow-words")).toContainText("yellow centre");
          if (size === "phone") await expectAccessible(page);
        }
        if (await button(page, "Ready").isVisible()) await button(page, "Ready").click();
        await expect(page.locator("#lesson-what")).toBeInViewport({ ratio: 0.7 });
        await expect(page.locator("#panel")).not.toContainText(/[{}]/);
        expect((await net(page)).some(({ lit }) => !lit)).toBe(true);
        await screenshot(page, `${method}-${size}-${index + 1}`);
        await button(page, "Next stage").click();
      }
      await expect(page.locator("#follow-words")).toContainText("Solved");
      expect((await net(page)).every(({ lit }) => lit)).toBe(true);
      await button(page, "Previous stage").click();
      await expect(page.locator("#lesson-title")).toHaveText(stages.at(-1));
    });
  }
}

test("a step is followed move by move, or all at once", async ({ page }) => {
  await open(page, "cfop");
  await button(page, "Solve").click();
  await expect(page.locator("#lesson-title")).toHaveText("Cross");
  await button(page, "Ready").click();
  const turns = await page.locator("#lesson-parts .notation").allTextContents();
  await button(page, "Next move").click();
  await expect(page.locator("#lesson-parts [aria-current]")).toHaveText(turns[1]);
  await button(page, "Next step").click();
  await expect(page.locator("#solution [aria-current]")).toHaveAttribute("data-place", `${turns.length}`);
});

test("a cube that was begun on green continues on green", async ({ page }) => {
  // Sune on the back layer, which is blue.
  await open(page, "cfop", "R B R' B R B2 R'");
  await button(page, "Hint").click();
  await expect(page.locator("#hint-what")).toContainText("blue centre is on top");
  await button(page, "Ready").click();
  await expect(page.locator("#hint-what")).toContainText("Anti-Sune");
});

test("a slip in the middle of a sequence is taken back, and the lesson goes on", async ({ page }) => {
  await open(page, "cfop", "R U2 R' U' R U' R'");
  const planned = await solve(page);
  const half = planned.findIndex((move) => move.endsWith("2"));
  await moves(page).nth(half).click();
  for (let quarter = 0; quarter < 2; quarter++) await turn(page, planned[half][0]);
  await expect(page.locator("#follow-count")).toHaveText(`Move ${half + 2} of ${planned.length}`);

  await turn(page, "D");
  await expect(page.locator("#follow-now")).toHaveText(/D'\s+Back on track/);
  await screenshot(page, "back-on-track");
  await button(page, "Next move").click();
  await expect(page.locator("#follow-count")).toHaveText(`Move ${half + 2} of ${planned.length}`);
});

test("a hint is for the cube that was typed, and follows a change of method", async ({ page }) => {
  await open(page, "two-phase", "");
  await field(page).fill(SCRAMBLE);
  await button(page, "Hint").click();
  await expect(page.locator("#hint-hold")).toContainText("White on top");
  await page.getByRole("combobox", { name: "Method" }).selectOption("cfop");
  await expect(page.locator("#hint-hold")).toContainText("Yellow on top");
});
