// Makes the module's listing an iterator, which frees its memory when it ends or is left.

import { Listing } from "./rubik.js";

/**
 * @param {string} cube
 * @param {import("./index.js").Options} [options]
 */
export function search(cube, options) {
  // It is made outside the generator, so that a bad request throws at once.
  return answersOf(new Listing(cube, options));
}

/** @param {Listing} listing */
function* answersOf(listing) {
  try {
    for (let answer = listing.next(); answer !== undefined; answer = listing.next()) yield answer;
  } finally {
    listing.free();
  }
}
