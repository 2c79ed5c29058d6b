// Scanning a cube with a fake camera, and from photos.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { launchOptions } from "./chromium.js";
import { expect, expectAccessible, screenshot, test } from "./fixtures.js";
import { button, open, shown } from "./page.js";
import { MIXED, asFiles, carelessShots, choosePhotos, cornerShots, framesOf, photograph, tumblingShots } from "./pictures.js";

const FILM = resolve("target/scan/camera.mjpeg");
const SCANS = "../shared/data/scans";
const AFTER_U = "WWWWWWWWWBBBRRRRRRRRRGGGGGGYYYYYYYYYGGGOOOOOOOOOBBBBBB";

test.use({
  launchOptions: launchOptions(`--use-file-for-fake-video-capture=${FILM}`),
  viewport: { width: 360, height: 640 },
});

/** Has the camera show each picture for so many thirtieths of a second, round and round, from when it next starts. */
function play(pictures, thirtieths) {
  mkdirSync(dirname(FILM), { recursive: true });
  writeFileSync(FILM, Buffer.concat(pictures.flatMap((picture) => Array(thirtieths).fill(picture))));
}

const press = (page, name) => button(page, name).click();
const dialog = (page) => page.getByRole("dialog", { name: "Scan your cube" });
const request = (page) => dialog(page).getByRole("status");
const seen = (page) => page.locator("#scan-net [data-colour]");
const camerasOn = (page) => page.evaluate(() => window.streams.filter((stream) => stream.active).length);
const labels = () => readFileSync(`${SCANS}/labels.tsv`, "utf8").split("\n").map((line) => line.split("\t"));

async function expectReading(page, initials) {
  await expect(dialog(page)).toBeHidden({ timeout: 60_000 });
  await expect(page.getByRole("heading", { name: "Check your cube" })).toBeVisible();
  expect(await shown(page)).toBe(initials);
}

async function scanAgain(page) {
  await page.keyboard.press("Escape");
  await press(page, "Scan it");
}

test.beforeEach(async ({ page }) => {
  await page.addInitScript(() => {
    const start = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.streams = [];
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await start(wanted);
      window.streams.push(stream);
      await window.permission;
      return stream;
    };
  });
  await open(page);
  await press(page, "Scan it");
});

test("the camera reads a tumbling stickerless cube, and stops by itself", async ({ page, browser }) => {
  play(await photograph(browser, tumblingShots(MIXED, "stickerless")), 4);
  await press(page, "Use the camera");
  await expectReading(page, MIXED);
  expect(await camerasOn(page)).toBe(0);
  await scanAgain(page);
  await expect(seen(page)).toHaveCount(0);
});

test("the cube fills in, the rest is asked for, and a reload keeps it", async ({ page, browser }) => {
  const corners = await photograph(browser, cornerShots(MIXED));
  play(corners.slice(0, 1), 30);
  await press(page, "Use the camera");
  await expect(request(page)).toHaveText("Show the faces with the yellow, orange and blue centres.");
  await expect(page.locator("#scan-found")).toHaveAttribute("d", /^(M[^Z]+Z){27}$/);
  await expect(seen(page)).toHaveCount(27);
  await expect(button(page, "Start again")).toBeInViewport({ ratio: 1 });
  await screenshot(page, "scan-camera");
  await expectAccessible(page);
  await page.setViewportSize({ width: 740, height: 360 });
  await screenshot(page, "scan-sideways");

  await page.keyboard.press("Escape");
  await expect.poll(() => camerasOn(page)).toBe(0);
  await page.reload();
  await press(page, "Scan it");
  await expect(request(page)).toContainText("Only 3 of the 6 faces have been seen.");
  await choosePhotos(page, asFiles(corners.slice(1)));
  await expectReading(page, MIXED);
});

test("a face that cannot be found is lined up by hand", async ({ page, browser }) => {
  play(await photograph(browser, [{ cube: "G".repeat(54), make: "seamless" }]), 30);
  await press(page, "Use the camera");
  await expect(dialog(page)).toContainText("No cube in view.");
  await expect(button(page, "Capture")).toBeHidden();
  await press(page, "Line it up by hand");
  await expect.poll(() => page.locator("#scan-video").evaluate((video) => video.readyState)).toBe(4);
  await press(page, "Capture");
  await expect(page.locator("#scan-net [data-colour=green]")).toHaveCount(9);
  await screenshot(page, "scan-by-hand");

  await page.evaluate(() => window.streams[0].getTracks()[0].stop());
  await expect(dialog(page)).toContainText("The camera has stopped.");
  await expect(seen(page)).toHaveCount(9);
  await press(page, "Start again");
  await expect(seen(page)).toHaveCount(0);
});

test("a camera that is allowed after the dialog has closed is stopped", async ({ page, browser }) => {
  play(await photograph(browser, [{ cube: "" }]), 30);
  await page.evaluate(() => void (window.permission = new Promise((allow) => (window.allow = allow))));
  await press(page, "Use the camera");
  await expect.poll(() => camerasOn(page)).toBe(1);
  await press(page, "Close");
  await page.evaluate(() => window.allow());
  await expect.poll(() => camerasOn(page)).toBe(0);
});

test("a refused, busy or missing camera leads to photos and painting", async ({ page }) => {
  await screenshot(page, "scan-start");
  for (const [name, words] of [
    ["NotAllowedError", "not allowed to use the camera"],
    ["NotReadableError", "Another app may be using it"],
    ["NotFoundError", "No camera was found"],
  ]) {
    await page.evaluate((name) => {
      navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", name));
    }, name);
    await press(page, "Use the camera");
    await expect(dialog(page).getByRole("alert")).toContainText(words);
    await expect(button(page, "Choose photos")).toBeFocused();
  }
  // A page that is not served securely has no camera interface at all.
  await page.evaluate(() => Object.defineProperty(navigator, "mediaDevices", { value: undefined }));
  await press(page, "Use the camera");
  await expect(dialog(page).getByRole("alert")).toContainText("No camera was found");
  await expectAccessible(page);
  await press(page, "Paint it instead");
  await expect(dialog(page)).toBeHidden();
});

test("photos are added a few at a time, and each bad file is named", async ({ page, browser }) => {
  const files = asFiles(await photograph(browser, [...carelessShots(MIXED, "stickerless"), { cube: "" }]));
  const text = { name: "<b>notes.txt", mimeType: "text/plain", buffer: Buffer.from("not a picture") };
  await choosePhotos(page, [files[0], text, files[6]]);
  const alert = dialog(page).getByRole("alert");
  await expect(alert).toContainText("<b>notes.txt is not a picture");
  await expect(alert).toContainText("IMG_7.jpg shows no cube");
  await expect(request(page)).toContainText("of the 6 faces");
  await screenshot(page, "scan-photos");

  await choosePhotos(page, Array(101).fill(text));
  await expect(alert).toContainText("That is 101 files");
  await choosePhotos(page, files.slice(1, 6));
  await expectReading(page, MIXED);
});

test("two corners replace the photo of another cube, even at twelve megapixels", async ({ page, browser }) => {
  await choosePhotos(page, asFiles(await photograph(browser, cornerShots(AFTER_U).slice(0, 1))));
  await expect(seen(page)).toHaveCount(27);
  await choosePhotos(page, asFiles(await photograph(browser, cornerShots(MIXED), 8.4)));
  await expectReading(page, MIXED);
});

test("when several cubes fit, one view is asked for, and a guess stays a guess", async ({ page, browser }) => {
  const straight = [0, 1, 2, 3, 4, 5].map((face) => ({ cube: AFTER_U, face }));
  const files = asFiles(await photograph(browser, [...straight, ...cornerShots(AFTER_U)]));
  await choosePhotos(page, files.slice(0, 6));
  await expect(request(page)).toContainText(/more than one way\. Show the faces with the .* centres together/);
  await screenshot(page, "scan-doubt");
  await press(page, "Check the best guess");
  await page.reload();
  await expect(page.getByText("this is a guess")).toBeVisible();
  await scanAgain(page);
  await choosePhotos(page, files.slice(6));
  await expectReading(page, AFTER_U);
});

test("the scanner is fetched only when it is wanted, and again if that fails", async ({ page, browser, context, problems }) => {
  problems.allow(/scanner|Failed to (load|fetch)/);
  let asked = 0;
  await press(page, "Close");
  await context.route("**/scanner_bg.wasm", (route) => (asked++ ? route.continue() : route.abort()));
  await open(page);
  expect(asked).toBe(0);
  await press(page, "Scan it");
  await expect(dialog(page).getByRole("alert")).toContainText("The scanner could not be started.");
  await choosePhotos(page, asFiles(await photograph(browser, cornerShots(MIXED))));
  await expectReading(page, MIXED);
});

test("every set of real photos gives its cube @shared", async ({ page }) => {
  const sets = labels().filter(([path]) => path.startsWith("sets/"));
  expect(sets.length).toBeGreaterThan(10);
  for (const [set, truth] of sets) {
    await choosePhotos(page, readdirSync(`${SCANS}/${set}`).map((name) => `${SCANS}/${set}/${name}`));
    await expectReading(page, truth);
    await scanAgain(page);
  }
});

test("the real film gives its cube at 5, 15 and 30 frames a second, from any start @shared", async ({ page, browser }) => {
  test.setTimeout(400_000);
  const [path, truth] = labels().find(([path]) => path.startsWith("videos/"));
  const frames = await framesOf(browser, readFileSync(`${SCANS}/${path}`));
  for (const [rate, start] of [[5, 0], [5, 130], [15, 40], [15, 200], [30, 80], [30, 150]]) {
    const turned = [...frames.slice(start), ...frames.slice(0, start)];
    play(turned.filter((_, at) => rate > 5 || at % 3 === 0), 30 / rate);
    await press(page, "Use the camera");
    await expectReading(page, truth);
    await scanAgain(page);
  }
});
