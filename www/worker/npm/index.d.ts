/** A way to find an answer. */
export type Method = "two-phase" | "optimal" | "beginner" | "cfop" | "learned";

/** A colour of the cube. A scramble starts with white on top and green in front. */
export type Colour = "white" | "red" | "green" | "yellow" | "orange" | "blue";

/** A way to count moves. `"qtm"` doubles half turns, and `"axial"` counts turns about one axis once. */
export type Metric = "htm" | "stm" | "qtm" | "axial" | "axial-qtm";

/** How to solve. The defaults give the same answer, of at most 20 moves, every time. */
export interface Options {
  /** The way to find an answer; `"two-phase"` by default. */
  method?: Method;
  /** Reach this cube instead of the solved one. */
  to?: string;
  /** What to solve: a name such as `"cross"`, names joined by `+`, or 54 symbols; the whole cube by default. */
  goal?: string;
  /** Build the goal on this colour. Answers begin with the rotation that turns it down. `search` also takes `"all"`. */
  colour?: Colour | "all";
  /** Leave the last turn of the top layer free. */
  auf?: boolean;
  /** Read moves in round brackets as made on the inverse cube. */
  niss?: boolean;
  /** The layers that may turn, such as `"R U M r x"`; all six faces by default. */
  moves?: string;
  /** What a move costs. */
  metric?: Metric;
  /** List this many of the best answers that are found, as `answers`. */
  count?: number;
  /** Stop at the first answer of at most this many moves, or with a metric of at most this cost. */
  maxLength?: number;
  /** Keep improving for this many milliseconds. */
  time?: number;
  /** How many bytes a table may take. It is built on first use, and kept in memory. */
  memory?: number;
  /** How many positions the learned method keeps at each depth. */
  beam?: number;
  /** The face whose layer a teaching method solves first, unless another is further along. */
  firstLayer?: "U" | "R" | "F" | "D" | "L" | "B";
}

/** Moves that have been replayed, and solve the cube. */
export interface Answer {
  /** The cube that was given, as 54 of the letters URFDLB. */
  cube: string;
  /** The moves, such as `"R U2 F'"`, in the layers that were asked for. */
  moves: string;
  /** How many turns there are. A half turn counts as one. */
  length: number;
  /** What the moves cost in the metric that was asked for. By default that is their number. */
  cost: number;
  /** Whether the search showed that no answer is shorter. */
  shortest: boolean;
  /** The lower bound that the search established. */
  at_least: number;
  /** What found it. `"search"` is the general search, and `"fallback"` the proved code, if a search has failed. */
  method: Method | "search" | "fallback";
  /** The colour that `search` built the goal on, if one was chosen. */
  colour?: Colour;
  /** How long that took. */
  millis: number;
  /** The stages of `"beginner"` and `"cfop"`. */
  stages?: Stage[];
  /** If `count` was given, the best answers that were found, cheapest first. */
  answers?: { moves: string; length: number; cost: number }[];
}

/** One stage of a teaching method. In its words, `{U}`, `{R}` and so on stand for the colours of those centres. */
export interface Stage {
  /** What cubers call it. */
  name: string;
  /** What it achieves, and how. */
  explanation: string;
  /** Its part of the answer. */
  moves: string;
  /** The rotation from the cube as it was given to the cube as it is held, such as `"z2 y"`. */
  hold: string;
  /** The same turns, as the person makes them after that rotation. */
  as_held: string;
  /** Its steps, in order. */
  steps: Step[];
}

/** A piece or a pattern to look for, and the turns that deal with it. */
export interface Step {
  /** What to look for and where it goes. */
  what: string;
  /** Why the moves do that. */
  why: string;
  /** Where each of its pieces is and where it belongs, with x to the right, y up and z to the front. */
  pieces: { from: [number, number, number]; slot: [number, number, number] }[];
  /** Its part of the answer. */
  moves: string;
  /** How to hold the cube. */
  hold: string;
  /** The same turns as the person makes them, in named groups. */
  parts: { name: string; as_held: string; written?: string }[];
}

/** Why a cube or a request was refused. */
export interface RubikError extends Error {
  /** The first cause. The message names every one. */
  kind:
    | "limit"
    | "notation"
    | "length"
    | "counts"
    | "centres"
    | "edge-pieces"
    | "corner-pieces"
    | "flip"
    | "twist"
    | "parity"
    | "no-solution"
    | "timeout"
    | "option"
    | "missed"
    | "doubtful";
  /** The stickers at fault, from 0 to 53. */
  stickers: number[];
  /** The bytes at fault, in the text as UTF-8. */
  place: { start: number; end: number } | null;
  /** Solvable cubes that may have been meant, likeliest first. */
  repairs: { cube: string; message: string }[];
  /** The best answer found before a request went unmet. */
  best: Answer | null;
}

/**
 * Solves a cube that is written as moves from solved, or as 54 stickers. It blocks until it has finished.
 *
 * @example solve("R U").moves // "U' R'"
 * @throws {RubikError} if the cube cannot be solved, or the options cannot be met
 */
export function solve(cube: string, options?: Options): Answer;

/**
 * Lists the answers, cheapest first: `count` of them, or all within `maxLength`, or else ten. It works only while the
 * next one is being asked for, so a loop may leave at any time.
 *
 * @example [...search("D R F", { goal: "cross", colour: "all", count: 1 })][0].moves // "z2 F' L'"
 * @throws {RubikError} if the cube or an option cannot be read, or the moves cannot reach the goal
 */
export function search(cube: string, options?: Options): Generator<Answer, void>;

/** Gives the cube as 54 letters if it can be solved, and otherwise why not and how to mend it. */
export function check(cube: string): { cube: string; error?: undefined } | { cube?: undefined; error: RubikError };

/**
 * At most 21 turns that make a uniformly random cube, or one of those that meet the goal `keep`, such as `"f2l"`. The
 * same seed, a whole number, makes the same cube. Without one, the randomness is the system's.
 */
export function scramble(seed?: number, keep?: string): string;

/**
 * Builds now the table that `solve` would build on first use with these options.
 *
 * @throws {RubikError} if there is no room for it
 */
export function prepare(options: Options): void;

/** Gives the learned method the bytes of `rubik-solver/weights.safetensors`. In Node that is done for you. */
export function loadNetwork(weights: ArrayBuffer | Uint8Array): void;
