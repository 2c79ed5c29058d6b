// The npm package as its users get it: installed from its tarball, outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { expect, test } from "./fixtures.js";

const SOLVED = [..."URFDLB"].map((face) => face.repeat(9)).join("");
const FLIPPED_EDGE = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";

let project, rubik;

const run = (command, ...args) => execFileSync(command, args, { cwd: project, encoding: "utf8", stdio: "pipe" });
const write = (name, text) => writeFileSync(join(project, name), text);

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}

test.beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), "rubik-npm-"));
  write("package.json", '{ "type": "module" }');
  const tarball = run("npm", "pack", "--silent", resolve("target/solver/release")).trim();
  run("npm", "install", "--offline", "--no-audit", tarball);
  write("entry.js", 'export * from "rubik-solver";');
  rubik = await import(pathToFileURL(join(project, "entry.js")));
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("the package has the version of the crates", () => {
  const { version } = JSON.parse(readFileSync(join(project, "node_modules/rubik-solver/package.json")));
  expect(readFileSync("Cargo.toml", "utf8")).toContain(`[workspace.package]\nversion = "${version}"`);
});

test("the manual's example runs, and Node then exits", () => {
  const [, example] = readFileSync("docs/npm.md", "utf8").match(/```js\n([^]*?)```/);
  write("example.js", example);
  expect(run(process.execPath, "example.js")).toContain("F2 R U' R'");
});

test("every method solves a scramble", () => {
  const scramble = rubik.scramble(1);
  for (const method of ["two-phase", "beginner", "cfop", "learned"]) {
    const answer = rubik.solve(scramble, { method });
    expect(answer.method).toBe(method);
    expect(rubik.check(`${scramble} ${answer.moves}`)).toEqual({ cube: SOLVED });
  }
});

test("the optimal method builds its table in memory", () => {
  const scramble = "R U2 F' L2 D B' R2 F D' L U' B2 R'";
  const answer = rubik.solve(scramble, { method: "optimal", memory: 32e6 });
  expect(answer).toMatchObject({ shortest: true, at_least: answer.length });
  expect(rubik.check(`${scramble} ${answer.moves}`)).toEqual({ cube: SOLVED });
  expect(thrownBy(() => rubik.prepare({ method: "optimal", memory: 3e9 })).kind).toBe("limit");
});

test("a scramble depends on its seed, and is otherwise random", () => {
  expect(rubik.scramble(7)).toBe(rubik.scramble(7));
  expect(new Set([rubik.scramble(7), rubik.scramble(8), rubik.scramble(), rubik.scramble()]).size).toBe(4);
});

test("a bad cube is refused with its cause and a repair", () => {
  const { error } = rubik.check(FLIPPED_EDGE);
  expect(error).toBeInstanceOf(Error);
  expect(error.kind).toBe("flip");
  expect(rubik.check(error.repairs[0].cube).error).toBeUndefined();
  expect(thrownBy(() => rubik.solve(FLIPPED_EDGE))).toMatchObject({ kind: "flip", message: error.message });
  expect(thrownBy(() => rubik.solve("R U", { maxLength: 1 })).kind).toBe("no-solution");
  expect(thrownBy(() => rubik.solve("R", { to: "Q" })).kind).toBe("notation");
});

test("a bad argument is a TypeError, and the module goes on working", () => {
  for (const options of [{ max_length: 20 }, { method: "fast" }, { time: -1 }, { beam: "wide" }, { to: 1 }, { threads: 2 }, 20]) {
    expect(() => rubik.solve("R", options)).toThrow(TypeError);
  }
  expect(() => rubik.solve(["R"])).toThrow(TypeError);
  expect(() => rubik.solve("R", { maxLength: -1 })).toThrow("maxLength must be a whole number");
  expect(rubik.solve("R", { time: 0.5 }).moves).toBe("R'");
  expect(() => rubik.check()).toThrow(TypeError);
  expect(() => rubik.scramble(0.5)).toThrow(TypeError);
  expect(rubik.solve("R", { method: undefined, to: "R U" }).moves).toBe("U");
  const greenInFront = "WWWWWWWWW BBBRRRRRR RRRGGGGGG YYYYYYYYY GGGOOOOOO OOOBBBBBB";
  const upsideDown = "YYYYYYYYY OOOOOOGGG GGGGGGRRR WWWWWWWWW RRRRRRBBB BBBBBBOOO";
  expect(rubik.solve(greenInFront, { to: upsideDown }).moves).toBe("");
});

test("the types describe real answers, and reject misuse", () => {
  const answers = ["two-phase", "cfop"].map((method) => rubik.solve(rubik.scramble(2), { method }));
  write(
    "typed.ts",
    `import { type Answer, check, solve } from "rubik-solver";
    export const answers: Answer[] = ${JSON.stringify(answers)};
    const verdict = check("R");
    export const text: string = verdict.error ? verdict.error.kind : verdict.cube;
    // @ts-expect-error
    solve("R", { method: "fast" });`,
  );
  expect(run(resolve("node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts")).toBe("");
});

test("a bundle made by Vite solves in the browser", async ({ page, host }) => {
  write("index.html", '<link rel="icon" href="data:,"><script type="module" src="app.js"></script>');
  write(
    "app.js",
    `import { loadNetwork, solve } from "rubik-solver";
    import weights from "rubik-solver/weights.safetensors?url";
    loadNetwork(await (await fetch(weights)).arrayBuffer());
    document.title = [solve("R U").moves, solve("F2 D", { method: "learned" }).moves].join(", ");`,
  );
  await build({ root: project, base: "./", logLevel: "error" });
  await page.goto((await host(join(project, "dist"))).url);
  await expect(page).toHaveTitle("U' R', D' F2");
});

test("search yields every answer, cheapest first, and may be left early", () => {
  const uaPerm = "R2 U R U R' U' R' U' R' U R'";
  const costs = [...rubik.search(uaPerm, { moves: "R U", maxLength: 14 })].map((answer) => answer.cost);
  expect(costs).toEqual([11, 13, 13, 13, 13, 14]);
  const [first] = rubik.search(uaPerm, { moves: "R U", maxLength: 40 });
  expect(first).toMatchObject({ moves: "R U' R U R U R U' R' U' R2", shortest: true, method: "search" });
  expect(thrownBy(() => rubik.search("F", { moves: "R U" })).kind).toBe("no-solution");
  expect(thrownBy(() => rubik.search("F", { goal: "cross+pear" })).place).toEqual({ start: 6, end: 10 });
});

test("goals take a colour, NISS and a free last turn, and scrambles keep them", () => {
  const crosses = [...rubik.search("D R F", { goal: "cross", colour: "all", count: 1 })];
  expect([crosses.length, crosses[0].colour, crosses[0].moves]).toEqual([6, "white", "z2 F' L'"]);
  expect(rubik.solve("D R F", { goal: "cross", colour: "white" }).moves).toBe("z2 F' L'");
  expect(rubik.solve("R U F (R)", { niss: true, auf: true }).moves).toBe("F'");
  const lastLayer = rubik.scramble(undefined, "f2l");
  expect(rubik.solve(lastLayer, { goal: "f2l" }).moves).toBe("");
  expect(rubik.scramble(1, "oll")).toBe(rubik.scramble(1, "oll"));
});
