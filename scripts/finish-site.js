// Trunk's last step. Adds the solver, the scanner, the guarantees, the content security policy and what makes the site an app.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { marked } from "marked";

const { TRUNK_STAGING_DIR: site = "dist", TRUNK_PROFILE: profile = "release" } = process.env;
const SOLVER_FILES = ["worker.js", "host.js", "rubik.js", "rubik_bg.wasm", "weights.safetensors"];
const SCANNER_FILES = ["worker.js", "scanner.js", "scanner_bg.wasm"];

/** @param {string | Buffer} contents */
const integrity = (contents) => `sha256-${createHash("sha256").update(contents).digest("base64")}`;

/** @param {(string | Buffer)[]} parts */
const fingerprint = (parts) => createHash("sha256").update(parts.map(integrity).join()).digest("hex").slice(0, 16);

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/**
 * Replaces what must be there.
 * @param {string} text
 * @param {RegExp} pattern
 * @param {(found: string) => string} replace
 */
function fill(text, pattern, replace) {
  if (!pattern.test(text)) throw new Error(`expected to find ${pattern} in: ${text.slice(0, 200)}`);
  return text.replace(pattern, replace);
}

/**
 * Copies a worker's files into a folder named after their contents, and returns that name.
 * @param {"solver" | "scanner"} worker
 * @param {string[]} files
 */
function addWorker(worker, files) {
  const built = join("target", worker, profile);
  const folder = `${worker}-${fingerprint(files.map((name) => readFileSync(join(built, name))))}`;
  for (const name of files) cpSync(join(built, name), join(site, folder, name));
  return folder;
}

function addSolver() {
  const [built, folder] = [join("target/solver", profile), addWorker("solver", SOLVER_FILES)];
  const { size } = statSync(join(built, "rubik_bg.wasm"));
  const loader = fill(read(join(built, "worker.js")), /(?<=const MODULE_BYTES = )0/, () => String(size));
  writeFileSync(join(site, folder, "worker.js"), loader);
  return folder;
}

/** Copies the files that the workbench fetches when it is first opened, into a folder named after them. */
function addWorkbench() {
  const names = readdirSync("www/workbench").sort();
  const folder = `workbench-${fingerprint(names.map((name) => read(join("www/workbench", name))))}`;
  cpSync("www/workbench", join(site, folder), { recursive: true });
  return folder;
}

/**
 * Allows the site's own files and the inline scripts that the page has now, and nothing else.
 * @param {string} html
 */
function policyFor(html) {
  const scripts = [...html.matchAll(/<script[^>]*>([^]+?)<\/script>/g)].map(([, script]) => `'${integrity(script)}'`);
  return [
    "default-src 'none'",
    `script-src 'self' 'wasm-unsafe-eval' ${scripts.join(" ")}`,
    "style-src 'self'",
    "img-src 'self' blob: data:",
    "connect-src 'self'",
    "worker-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/**
 * @param {string} name
 * @param {string} html
 */
function writePage(name, html) {
  const head = `
    <meta http-equiv="Content-Security-Policy" content="${policyFor(html)}">
    <link rel="icon" href="icon.svg" type="image/svg+xml">`;
  // A policy governs only what follows it.
  writeFileSync(join(site, name), fill(html, /<meta charset[^>]*>/i, (charset) => charset + head));
}

/** @param {string} solver */
function finishIndex(solver) {
  const head = `
    <meta name="solver" content="${solver}/worker.js">
    <meta name="scanner" content="${addWorker("scanner", SCANNER_FILES)}/worker.js">
    <meta name="workbench" content="${addWorkbench()}">
    <link rel="manifest" href="manifest.webmanifest">
    <link rel="apple-touch-icon" href="icon-192.png">
    <script type="module">${read("www/app/start.js")}</script>`;
  writePage("index.html", fill(read(join(site, "index.html")), /<script/, (next) => head + next));
}

function addGuarantees() {
  // The site holds no other file of the repository, so a link to one keeps only its words.
  marked.use({
    renderer: {
      link({ href, tokens }) {
        return href.startsWith("https:") ? false : this.parser.parseInline(tokens);
      },
    },
  });
  const body = marked.parse(read("docs/guarantees.md"), { async: false });
  writePage("guarantees.html", fill(read("www/app/document.html"), /<main>/, (start) => start + body));
}

function addServiceWorker() {
  const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => relative(site, join(file.parentPath, file.name))).sort();
  const hashes = Object.fromEntries(
    paths.map((path) => [path === "index.html" ? "./" : path, integrity(readFileSync(join(site, path)))]),
  );
  const release = JSON.stringify({ name: fingerprint([JSON.stringify(hashes)]), hashes }, null, 2);
  const script = fill(read("www/app/service-worker.js"), /(?<=const RELEASE = ).*(?=;)/, () => release);
  writeFileSync(join(site, "service-worker.js"), script);
}

cpSync("www/app/public", site, { recursive: true });
finishIndex(addSolver());
addGuarantees();
addServiceWorker();
