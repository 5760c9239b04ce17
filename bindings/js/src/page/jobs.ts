// What the page asks of its worker, and what comes back.

import type { Cell, Leg, Span } from "../hideseek.js";

/** A position, a label or a cell. */
export type Node = number | string | Cell;

export interface Pair<Value = Node> {
  start: Value;
  target: Value;
}

export type End = keyof Pair;
export const ENDS: End[] = ["start", "target"];

/** The open cells of a map are sorted into at most so many kinds of terrain. */
export const MOST_TERRAINS = 5;
/** What stands in place of a cell's terrain if it is a wall. */
export const WALL = MOST_TERRAINS;
/** Distances are shown in so many shades, from near to far. */
export const SHADES = 20;
/** What stands in place of a cell's shade if it has no route. */
export const NO_ROUTE = SHADES;

export interface MapDescription {
  width: number;
  height: number;
  /** For each position, an index into `terrains`, or `WALL`. */
  cells: Uint8Array;
  /** What a straight step into each terrain costs. The commonest is first, and the rest rise. */
  terrains: Span[];
  hasDiagonals: boolean;
}

export interface Description {
  /** As the library writes them, such as `+1,-1,*2 on 0..=100000`. */
  rules: string;
  range: Span;
  held: Pair<Span>;
  labels: readonly string[] | null;
  map: MapDescription | null;
  decimals: number;
  scale: number;
  /** A pair that the table holds, with a route if a few tries find one. */
  example: Pair;
}

/** Some legs of a route, and what is known of the whole. A move without a name is called "". */
export interface RoutePiece {
  legs: Leg<Node>[];
  legsAfter: number;
  /** In a puzzle of numbers, the lowest and the highest position of the whole route. */
  extent: Span;
}

/** How far each cell of a map is from the start, or in a table of some targets from the target. */
export interface Shading {
  end: End;
  /** The position of that end. */
  origin: number;
  /** For each position, a shade or `NO_ROUTE`. */
  shades: Uint8Array;
  farthest: number;
}

/** All that is drawn on a map for one pair. */
export interface Trace {
  distance: number | null;
  /** It is empty if there is no route, or if the table cannot give one. */
  route: Cell[];
  shading: Shading | null;
}

export interface Jobs {
  describe(): Description;
  distance(pair: Pair): number | null;
  route(pair: Pair, legsBefore: number): RoutePiece;
  count(pair: Pair): bigint | number;
  /** An end is `null` if none has been chosen. */
  trace(pair: Pair<Cell | null>): Trace;
}

export interface Request {
  /** The reply has the same number. */
  number: number;
  /** The table file, which comes with a worker's first request. */
  bytes?: ArrayBuffer;
  job: keyof Jobs;
  inputs: unknown[];
}

export type Reply = { number: number } & ({ value: unknown } | { error: string });
