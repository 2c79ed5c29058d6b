// The picture: what it shows, how it is handled, and when it is drawn.

import { expect, screenshot, test } from "./fixtures.js";
import { button, expectCube, open, picture, settle, shown, solve, SOLVED } from "./page.js";

test.use({ viewport: { width: 360, height: 640 }, contextOptions: { reducedMotion: "reduce" } });

/** Places in the home view, in heights of the canvas from its middle. */
const AT = {
  top: [0, -0.24],
  front: [-0.15, 0.07],
  right: [0.24, 0.04],
  frontTopLeft: [-0.29, -0.12],
  frontTopRight: [0, -0.05],
  frontBottomRight: [0, 0.28],
  frontTop: [-0.15, -0.09],
  frontBottom: [-0.14, 0.23],
  beside: [0.42, 0.42],
};

async function pixel(page, [x, y]) {
  const box = await page.locator("#canvas").boundingBox();
  return [box.x + box.width / 2 + x * box.height, box.y + box.height / 2 + y * box.height];
}

async function drag(page, from, to) {
  await page.mouse.move(...(await pixel(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, to)), { steps: 3 });
  await page.mouse.up();
}

test("white is up, green in front and red on the right", async ({ page }) => {
  await open(page);
  const points = await Promise.all([AT.top, AT.front, AT.right].map((place) => pixel(page, place)));
  const bright = await page.evaluate(
    async ([png, points]) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const channels = ([x, y]) => [..."rgb"].filter((_, index) => context.getImageData(x, y, 1, 1).data[index] > 140);
      return points.map((point) => channels(point).join(""));
    },
    [[...(await page.screenshot())], points],
  );
  expect(bright).toEqual(["rgb", "g", "r"]);
});

test("dragging across a layer turns it", async ({ page }) => {
  await open(page);
  await drag(page, AT.frontTopRight, AT.frontTopLeft);
  await drag(page, AT.frontBottomRight, AT.frontTopRight);
  await drag(page, AT.frontTop, AT.frontBottom);
  await expectCube(page, "U R M");
});

test("while a solution is followed, a swipe that is not the marked move springs back", async ({ page }) => {
  await open(page, "#scramble=U'&moves=U");
  const before = await shown(page);
  await drag(page, AT.frontBottomRight, AT.frontTopRight);
  await expect(page.locator("#toast")).toContainText("not the marked move");
  expect(await shown(page)).toBe(before);
  await expect(button(page, "Scramble")).toBeHidden();
  await drag(page, AT.frontTopRight, AT.frontTopLeft);
  expect(await shown(page)).toBe(SOLVED);
});

test("dragging beside the cube orbits, so do keys, scrolling and pinching zoom, and Home recentres", async ({ page }) => {
  await open(page);
  const home = await picture(page);
  const pinch = async () => {
    const session = await page.context().newCDPSession(page);
    const [x, y] = await pixel(page, AT.front);
    for (const [type, gap] of [["touchStart", 20], ["touchMove", 30], ["touchMove", 40]]) {
      const touchPoints = [-gap, gap].map((offset, id) => ({ x: x + offset, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  for (const move of [() => drag(page, AT.beside, AT.front), () => page.keyboard.press("Shift+ArrowLeft"), () => page.mouse.wheel(0, 200), pinch]) {
    await move();
    await expect(button(page, "Recentre")).toBeVisible();
    expect((await picture(page)) === home).toBe(false);
    await page.keyboard.press("Home");
    expect((await picture(page)) === home).toBe(true);
  }
  expect(await shown(page)).toBe(SOLVED);
});

test("nothing is drawn, and no frame asked for, while idle", async ({ page }) => {
  await page.addInitScript(() => {
    window.work = 0;
    for (const [owner, name] of [[window, "requestAnimationFrame"], [WebGL2RenderingContext.prototype, "drawArrays"]]) {
      owner[name] = new Proxy(owner[name], { apply: (...call) => (window.work++, Reflect.apply(...call)) });
    }
  });
  await open(page, "#scramble=R U");
  await solve(page);
  await page.waitForTimeout(1000);
  await settle(page);
  const work = await page.evaluate("work");
  expect(work).toBeGreaterThan(26);
  await page.waitForTimeout(1500);
  expect(await page.evaluate("work")).toBe(work);
});

test("a lost context gives way to the net, and comes back with the present cube", async ({ page }) => {
  await open(page, "#scramble=R U");
  const before = await picture(page);
  await page.keyboard.press("f");
  await page.evaluate(() => {
    window.loser = document.getElementById("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
    window.loser.loseContext();
  });
  await expect(page.locator("#canvas")).toBeHidden();
  await page.keyboard.press("Backspace");
  await page.evaluate("loser.restoreContext()");
  await expect(page.locator("#canvas")).toBeVisible();
  expect((await picture(page)) === before).toBe(true);
});

test("without WebGL2 the net is the whole view", async ({ page }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await open(page, "#scramble=R");
  expect((await page.locator("#net").boundingBox()).width).toBeGreaterThan(260);
  await solve(page);
  await expect(page.locator("#net .face-R [data-arrow]")).toHaveAttribute("data-arrow", "↺");
  await screenshot(page, "net-only");
  await button(page, "Next move").click();
  expect(await shown(page)).toBe(SOLVED);
});

test("with reduced motion a scramble takes one frame", async ({ page }) => {
  await open(page);
  const isBusy = await page.evaluate(async () => {
    document.getElementById("scramble").click();
    await new Promise(requestAnimationFrame);
    return document.getElementById("stage").hasAttribute("aria-busy");
  });
  expect(isBusy).toBe(false);
});

test.describe("on a dense display", () => {
  test.use({ deviceScaleFactor: 3 });

  test("the canvas has a pixel for each of the screen's", async ({ page }) => {
    await open(page);
    const density = await page.locator("#canvas").evaluate((canvas) => canvas.width / canvas.clientWidth);
    expect(density).toBe(3);
  });
});
