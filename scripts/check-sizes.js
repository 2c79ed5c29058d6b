// Fails if what a first answer needs has outgrown its budget, as it travels: gzipped. It also lists the rest.

import { readFileSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "./serve.js";

const BUDGET = 850_000;

/** The page's own files are those that it names. tests/browser/offline.spec.js checks that a visit asks for no other. */
const index = readFileSync(join(DIST, "index.html"), "utf8");

/** @param {string} path */
function partOf(path) {
  if (path.startsWith("solver-") && !path.endsWith(".safetensors")) return "solver";
  return path === "index.html" || (!path.includes("/") && /\.(js|wasm|css|svg)$/.test(path) && index.includes(path)) ? "page" : "rest";
}

const sizes = { page: 0, solver: 0, rest: 0 };
for (const entry of readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())) {
  const path = join(entry.parentPath, entry.name);
  sizes[partOf(relative(DIST, path))] += gzipSync(readFileSync(path)).length;
}
/** @param {number} bytes */
const written = (bytes) => `${Math.ceil(bytes / 1000)} KB`;
const needed = sizes.page + sizes.solver;
console.log(`Before a first answer: ${written(needed)} gzipped, of ${written(BUDGET)} allowed`);
console.log(`  the page ${written(sizes.page)}, the solver ${written(sizes.solver)}`);
console.log(`Fetched later: ${written(sizes.rest)}`);
if (sizes.page === 0 || sizes.solver === 0 || needed > BUDGET) process.exitCode = 1;
