// Pictures of a cube for the scanning tests. The browser draws them with CSS, so they share nothing with the
// renderer that the Rust tests use.

/** @type {Record<string, string>} */
const PAINTS = { W: "#e9e6dc", R: "#c0242c", G: "#2ba556", Y: "#e6d232", O: "#ee7420", B: "#1f58bd" };

/** A well mixed cube, as the initials of its colours. */
export const MIXED = "YOGYWGORBWOWGRRGWYYWOWGYBWRRBWRYGYYBORBYOORBWOBGGBBROG";

/** Six ways to hold a cube badly: how far off centre in pixels, then degrees around the x, y and z axes. */
const CARELESS = [
  [-70, 20, 24, -12, 8],
  [80, -25, -18, 22, -14],
  [50, 30, 10, -28, 100],
  [-90, -20, -26, -10, 195],
  [0, 35, 20, 20, 33],
  [95, 10, -8, 27, -80],
];

/** What takes the front of a CSS cube to each of the faces U R F D L B: an axis and degrees. */
const PLACES = [["X", 90], ["Y", 90], ["Y", 0], ["X", -90], ["Y", -90], ["Y", 180]];

/**
 * @typedef {object} Shot
 * @property {string} cube 54 initials, or none for a picture without a cube
 * @property {number} [face] the face that is turned to the camera before the pose, as a place in U R F D L B
 * @property {number[]} [pose] as in CARELESS
 * @property {"stickered" | "stickerless" | "seamless"} [make]
 */

/** @param {Shot} shot */
function scene({ cube: initials, face = 2, pose: [x, y, tip, swing, spin] = [0, 0, 0, 0, 0], make = "stickered" }) {
  /** @param {string} letters */
  const squares = (letters) => [...letters].map((letter) => `<i style="background-color:${PAINTS[letter]}"></i>`).join("");
  const sides = PLACES.map(
    ([axis, degrees], at) => `<div style="transform:rotate${axis}(${degrees}deg) translateZ(var(--half));
      filter:brightness(${at === face ? 1 : 0.75})">${squares(initials.slice(9 * at, 9 * at + 9))}</div>`,
  );
  const cube = `<main class="${make}" style="translate:${x}px ${y}px; transform:translateZ(calc(var(--half) * -1))
    rotateX(${tip}deg) rotateY(${swing}deg) rotateZ(${spin}deg) rotate${PLACES[face][0]}(${-PLACES[face][1]}deg)">
    ${sides.join("")}</main>`;
  return `<style>
    body { --half: ${make === "seamless" ? 108 : 84}px; margin: 0; height: 100vh; display: grid; place-content: center;
      perspective: 700px; background: radial-gradient(circle at 15% 20%, #a33 30px, #0000 32px),
      linear-gradient(100deg, #0000 70%, #d8d2c4 70%), repeating-linear-gradient(8deg, #7a5a3c, #5d4128 23px, #86684a 37px); }
    main { width: calc(var(--half) * 2); aspect-ratio: 1; transform-style: preserve-3d; }
    div { position: absolute; inset: 0; backface-visibility: hidden; display: grid; grid-template: repeat(3, 1fr) / repeat(3, 1fr); }
    i { background-image: linear-gradient(140deg, #fff3, #0000 40%, #0001); }
    .stickered div { gap: 7px; padding: 5px; border-radius: 8px; background: #141416; }
    .stickered i { border-radius: 6px; }
    .stickerless div { background: #444; }
    .stickerless i { border-radius: 7px; box-shadow: inset 0 0 2px #0008; }
    .stickerless i:nth-child(5) { border-radius: 38%; }
    .seamless i { background-image: none; }
  </style>${initials && cube}`;
}

/**
 * A JPEG of each shot, 480 by 360 pixels times `scale`.
 * @param {import("@playwright/test").Browser} browser
 * @param {Shot[]} shots
 */
export async function photograph(browser, shots, scale = 1) {
  const page = await browser.newPage({ viewport: { width: 480, height: 360 }, deviceScaleFactor: scale });
  const pictures = [];
  for (const shot of shots) {
    await page.setContent(scene(shot));
    pictures.push(await page.screenshot({ type: "jpeg", quality: 75 }));
  }
  await page.close();
  return pictures;
}

/**
 * The six faces of a cube, out of order and held carelessly.
 * @param {string} initials
 * @param {Shot["make"]} [make]
 * @returns {Shot[]}
 */
export const carelessShots = (initials, make) =>
  [4, 0, 2, 5, 3, 1].map((face, at) => ({ cube: initials, face, pose: CARELESS[at], make }));

/**
 * Two opposite corners of a cube.
 * @param {string} initials
 * @param {Shot["make"]} [make]
 * @returns {Shot[]}
 */
export const cornerShots = (initials, make) =>
  [[-20, 5, -32, -42, 0], [25, -5, 35, 132, 0]].map((pose) => ({ cube: initials, pose, make }));

/**
 * A cube that goes twice round one way while it nods once.
 * @param {string} initials
 * @param {Shot["make"]} [make]
 * @returns {Shot[]}
 */
export const tumblingShots = (initials, make) =>
  Array.from({ length: 36 }, (_, at) => {
    const wave = Math.sin((at * Math.PI) / 18);
    return { cube: initials, pose: [30 * wave, 0, 55 * wave, 20 * at, 0], make };
  });

/**
 * The frames of a film at 15 a second, as JPEGs. The browser decodes it.
 * @param {import("@playwright/test").Browser} browser
 * @param {Buffer} film
 */
export async function framesOf(browser, film) {
  const page = await browser.newPage();
  const frames = await page.evaluate(async (address) => {
    const video = Object.assign(document.createElement("video"), { src: address });
    await new Promise((loaded, failed) => Object.assign(video, { onloadeddata: loaded, onerror: failed }));
    const canvas = Object.assign(document.createElement("canvas"), { width: video.videoWidth, height: video.videoHeight });
    const frames = [];
    for (let time = 1 / 30; time < video.duration; time += 1 / 15) {
      await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime: time }));
      canvas.getContext("2d")?.drawImage(video, 0, 0);
      frames.push(canvas.toDataURL("image/jpeg", 0.9).split(",")[1]);
    }
    return frames;
  }, `data:video/mp4;base64,${film.toString("base64")}`);
  await page.close();
  return frames.map((frame) => Buffer.from(frame, "base64"));
}

/**
 * Pictures as files for a file chooser.
 * @param {Buffer[]} pictures
 */
export const asFiles = (pictures) =>
  pictures.map((buffer, at) => ({ name: `IMG_${at + 1}.jpg`, mimeType: "image/jpeg", buffer }));

/**
 * Presses Choose photos, and chooses these.
 * @param {import("@playwright/test").Page} page
 * @param {Parameters<import("@playwright/test").FileChooser["setFiles"]>[0]} files
 */
export async function choosePhotos(page, files) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose photos" }).click();
  await (await chooser).setFiles(files);
}
