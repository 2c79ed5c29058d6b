// Ten thousand seeded random actions, on every control that is in sight.

import { expect, test } from "./fixtures.js";
import { button, open, picture, settle, shown } from "./page.js";

test.use({ viewport: { width: 320, height: 440 } });

/** Runs in the page, where an action costs far less than a round trip from here. */
async function act([seed, count]) {
  const random = (below) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * below);
  const oneOf = (choices) => choices[random(choices.length)];
  const send = (target, Kind, type, details) =>
    target?.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, ...details }));
  const inSight = (selector) => {
    const scope = document.querySelector("dialog[open]") ?? document;
    return [...scope.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  };
  const solved = [..."URFDLB"].map((face) => face.repeat(9)).join("");
  const texts = ["R U R' U'", "[M, y] Rw2", "(R U)50 F", solved, `F${solved.slice(1)}`, "R <b>U", "((", "🧊", " "];
  const keys = [..."urfdlbURFDLB2sxp ", "Enter", "Enter", "Backspace", "ArrowLeft", "ArrowRight", "Home", "Escape"];

  const click = () => oneOf(inSight("button:not([data-turn], li > *), summary, [type=checkbox]"))?.click();
  const turn = () => oneOf(inSight("[data-turn], li > button, #net [data-sticker]"))?.click();
  const press = () => send(document.body, KeyboardEvent, "keydown", { key: oneOf(keys), shiftKey: !random(4) });
  const isExit = (button) => /^(Cancel|Close|Dismiss)/.test(button.ariaLabel ?? button.textContent);
  const cancel = () => inSight("button").find(isExit)?.click();
  const paste = () => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", oneOf(texts));
    send(document.body, ClipboardEvent, "paste", { clipboardData });
  };
  const choose = () => {
    const select = oneOf(inSight("select"));
    if (select) select.selectedIndex = random(select.length);
    send(select, Event, "change");
  };
  const drag = () => {
    const [canvas] = inSight("#canvas");
    for (const type of ["pointerdown", "pointermove", "pointermove", oneOf(["pointerup", "pointercancel"])]) {
      send(canvas, PointerEvent, type, { clientX: random(240), clientY: 40 + random(180), isPrimary: true });
    }
  };

  let solutions = 0;
  for (let done = 0; done < count; done++) {
    oneOf([click, click, click, turn, turn, press, press, press, press, cancel, paste, choose, drag])();
    // Replies and frames get in between actions only now and then, as they would under very fast hands.
    if (!random(12)) await new Promise((resume) => setTimeout(resume, random(20)));
    solutions += document.getElementById("follow").checkVisibility();
  }
  return solutions;
}

/** Leaves any dialog or feature, and stops whatever is under way. */
async function calm(page) {
  for (let tries = 0; !(await page.locator("body:not(:has(dialog[open])) #scramble").isVisible()); tries++) {
    expect(tries).toBeLessThan(5);
    const exit = page.getByRole("button", { name: /^(Cancel|Close)/ }).last();
    await ((await exit.isVisible()) ? exit.click() : page.keyboard.press("Escape"));
  }
  for (const name of ["Dismiss", "Recentre"]) {
    await button(page, name).evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  }
  await page.locator("#pad-open[aria-expanded=true]").evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  await expect(page.locator("#toast")).toBeEmpty();
  await settle(page);
}

test("ten thousand random actions leave no error, no growth, and the picture equal to the model", async ({ page }) => {
  test.setTimeout(600_000);
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...source) => {
      const loaded = await instantiate(...source);
      window.memory = loaded.instance.exports.memory;
      return loaded;
    };
  });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await open(page);

  const sizes = [];
  let solutions = 0;
  for (let seed = 1; seed <= 5; seed++) {
    solutions += await page.evaluate(act, [seed, 2000]);
    await calm(page);
    const described = await page.locator("#cube-words").textContent();
    const model = described.match(/white|red|green|yellow|orange|blue/g).map((colour) => colour[0].toUpperCase());
    expect(await shown(page)).toBe(model.join(""));
    // A change of size makes the page draw the model afresh, which must look like what the actions left.
    const left = await picture(page);
    for (const width of [330, 320]) {
      await page.setViewportSize({ width, height: 440 });
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    }
    expect((await picture(page)) === left, "the cube in three dimensions is up to date").toBe(true);

    await button(page, "Reset").click();
    await session.send("HeapProfiler.collectGarbage");
    const { metrics } = await session.send("Performance.getMetrics");
    const { JSHeapUsedSize, Nodes, JSEventListeners } = Object.fromEntries(metrics.map((m) => [m.name, m.value]));
    sizes.push({ JSHeapUsedSize, Nodes, JSEventListeners, wasm: await page.evaluate("memory.buffer.byteLength") });
  }
  await test.info().attach("sizes", { body: JSON.stringify(sizes) });
  expect(solutions, "actions taken with a solution on screen").toBeGreaterThan(300);

  // By the second round the history is full, and every part of the page has been built. Over the other 6,000 actions,
  // these margins catch a leak of a tenth of a node, or of a hundred bytes, an action.
  const margins = { JSHeapUsedSize: 600_000, Nodes: 600, JSEventListeners: 30, wasm: 600_000 };
  for (const [name, margin] of Object.entries(margins)) {
    expect(sizes.at(-1)[name] - sizes[1][name], `growth in ${name}`).toBeLessThan(margin);
  }
});
