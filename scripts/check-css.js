// Fails if a style sheet uses something that one of the oldest supported browsers lacks, by MDN's compatibility data.

import { globSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import postcss from "postcss";

/** @typedef {import("@mdn/browser-compat-data").Identifier} Feature */

/** @type {import("@mdn/browser-compat-data").CompatData} */
const { css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** docs/page.md states these. */
const OLDEST = { safari: 16.4, safari_ios: 16.4, chrome: 111, firefox: 121 };
/** A browser that ignores one of these loses only a nicety. */
const OPTIONAL = new Set(["field-sizing", "forced-color-adjust", "scrollbar-width", "accent-color", "cursor", "resize"]);
/** The data groups units under these names. */
const UNITS = { viewport_percentage_units_dynamic: /\ddv[hw]\b/, container_query_length_units: /\dcq[hw]\b/, lh: /\dlh\b/ };

/**
 * The oldest browsers that lack a feature, unless it comes with one of these prefixes.
 * @param {Feature | undefined} feature
 * @param {string[]} prefixes
 */
function lacking(feature, prefixes = []) {
  const support = /** @type {Record<string, unknown>} */ (feature?.__compat?.support ?? {});
  const lacks = (/** @type {[string, number]} */ [browser, oldest]) => {
    const statements = /** @type {import("@mdn/browser-compat-data").SimpleSupportStatement[]} */ ([support[browser] ?? []].flat());
    const usable = statements.filter((it) => !it.flags && !it.partial_implementation && !it.alternative_name && (!it.prefix || prefixes.includes(it.prefix)));
    return statements.length > 0 && !usable.some((it) => Number(String(it.version_added).replace("≤", "")) <= oldest);
  };
  return Object.entries(OLDEST).filter(lacks).map((browser) => browser.join(" "));
}

/**
 * The least deeply nested feature of this name.
 * @param {Feature[]} groups
 * @param {string} name
 * @returns {Feature | undefined}
 */
function find(groups, name) {
  const children = groups.flatMap((group) => Object.entries(group).filter(([key]) => key !== "__compat"));
  const features = /** @type {[string, Feature][]} */ (children);
  return features.find(([key]) => key === name)?.[1] ?? (features.length ? find(features.map(([, it]) => it), name) : undefined);
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
const names = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

/**
 * What a style sheet uses that an oldest browser lacks.
 * @param {string} source
 */
function faults(source) {
  /** @type {string[]} */
  const found = [];
  /** @type {(node: postcss.Node, name: string, feature: Feature | undefined, prefixes?: string[]) => void} */
  const check = (node, name, feature, prefixes) => {
    const browsers = lacking(feature, prefixes);
    if (browsers.length > 0) found.push(`${node.source?.start?.line}: ${name} is not in ${browsers.join(", ")}`);
  };
  postcss.parse(source).walk((node) => {
    if (node.type === "atrule") {
      check(node, `@${node.name}`, css["at-rules"][node.name]);
    } else if (node.type === "rule") {
      for (const name of names(node.selector, /:([a-z-]+)/g)) check(node, `:${name}`, css.selectors[name]);
      if (node.parent?.type === "rule") check(node, "nesting", css.selectors.nesting);
    } else if (node.type === "decl" && !OPTIONAL.has(node.prop) && !node.prop.startsWith("-webkit-")) {
      const isPrefixed = node.parent?.some((other) => other.type === "decl" && other.prop === `-webkit-${node.prop}`);
      const [property, prefixes] = [css.properties[node.prop], isPrefixed ? ["-webkit-"] : []];
      check(node, node.prop, property, prefixes);
      for (const word of node.value.split(/[\s,]+/)) check(node, `${node.prop}: ${word}`, property?.[word], prefixes);
      for (const name of names(node.value, /([a-z-]+)\(/g)) check(node, `${name}()`, find([css.types], name));
      for (const [name, unit] of Object.entries(UNITS)) if (unit.test(node.value)) check(node, name, css.types.length[name]);
    }
  });
  return found;
}

if (faults("a { --ink: light-dark(red, blue) }").length !== 1) throw new Error("the check no longer notices light-dark()");
for (const path of globSync("www/**/*.css")) {
  for (const fault of faults(readFileSync(path, "utf8"))) {
    console.error(`${path}:${fault}`);
    process.exitCode = 1;
  }
}
