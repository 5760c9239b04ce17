// Reads what a person typed for the start or the target.

import type { Cell } from "../hideseek.js";
import { cellAt, positionOf } from "../nodes.js";
import { USUAL_PAIR } from "./address.js";
import { type Description, ENDS, type End, type MapDescription, type Node, type Pair, WALL } from "./jobs.js";
import { nodeInWords, spanInWords } from "./words.js";

/** What people put within a number, and a whole number cannot have. */
const MARKS = new Map([
  [",", "a comma"],
  [".", "a point"],
  [" ", "a space"],
]);
const WHOLE_NUMBER = /^[+-]?\d+$/;
/** As in `3,5`, `3 5`, `(3, 5)` or `[3,5]`. */
const CELL = /^[([]? *([+-]?\d+)(?: *[,;] *| +)([+-]?\d+) *[)\]]?$/;

export interface Reading {
  /** An end is `null` if the table does not hold what was typed. */
  pair: Pair<Node | null>;
  /** Why not, for each such end. */
  problems: string[];
}

/** Some keyboards give wide characters. Others that only look like digits, as in 10⁵, mean something else. */
function narrowed(typed: string): string {
  return typed.replace(/[\uff01-\uff5e\s]/g, (letter) => letter.normalize("NFKC")).replaceAll("\t", " ").trim();
}

function readNumber(end: End, typed: string): number {
  const text = narrowed(typed);
  if (text === "") throw new Error(`Type a number for the ${end}.`);
  if (WHOLE_NUMBER.test(text)) return Number(text);
  const mark = MARKS.get(/^[+-]?\d+([,. ])[\d,. ]*$/.exec(text)?.[1] ?? "");
  if (mark) throw new Error(`The ${end} “${text}” has ${mark}. Type a whole number, with digits alone.`);
  throw new Error(`The ${end} “${nodeInWords(text)}” is not a whole number.`);
}

/** A number alone is a position, as in the command. */
function readCell(end: End, typed: string, { width, cells }: MapDescription): Cell {
  const text = narrowed(typed);
  if (WHOLE_NUMBER.test(text) && Number(text) in cells) return cellAt(Number(text), width);
  const [, x, y] = CELL.exec(text) ?? [];
  if (y !== undefined) return [Number(x), Number(y)];
  if (text === "") throw new Error(`Type a cell for the ${end}, as x,y.`);
  throw new Error(`The ${end} “${nodeInWords(text)}” is not a cell of this map. Type it as x,y.`);
}

function findLabel(end: End, typed: string, labels: readonly string[]): number {
  const exactly = labels.indexOf(typed);
  if (exactly >= 0) return exactly;
  // The command stores labels in this form.
  const text = typed.trim().normalize("NFC");
  if (text === "") throw new Error(`Type the name of a place for the ${end}.`);
  const asStored = labels.indexOf(text);
  if (asStored >= 0) return asStored;
  const alike = labels.find((label) => label.toLowerCase() === text.toLowerCase());
  const hint = alike === undefined ? "" : ` Did you mean “${nodeInWords(alike)}”?`;
  throw new Error(`The ${end} “${nodeInWords(text)}” is not a place in this table.${hint}`);
}

function whyNotHeld(end: End, position: number, typed: string, description: Description): string | null {
  const held = description.held[end];
  if (position >= held.first && position <= held.last) return null;
  const allowed = `${held.first === held.last ? "be" : "be from"} ${spanInWords(held, description)}`;
  return `The ${end} ${nodeInWords(typed.trim())} is outside this table. It must ${allowed}.`;
}

/** Gives `null` if the cell can be that end. */
export function whyNotCell(end: End, cell: Cell, description: Description): string | null {
  const { width, height, cells } = description.map as MapDescription;
  const [x, y] = cell;
  if (x < 0 || x >= width || y < 0 || y >= height) {
    return `The ${end} ${cell} is outside the map, which runs from 0,0 to ${width - 1},${height - 1}.`;
  }
  const position = positionOf(cell, width);
  if (cells[position] === WALL) return `${cell} is a wall. Choose an open cell for the ${end}.`;
  return whyNotHeld(end, position, String(cell), description);
}

/** Throws an error whose message is for the person, unless the table holds what they typed. */
function readEnd(end: End, typed: string, description: Description): Node {
  const { labels, map } = description;
  if (map) {
    const cell = readCell(end, typed, map);
    const problem = whyNotCell(end, cell, description);
    if (problem) throw new Error(problem);
    return cell;
  }
  const position = labels ? findLabel(end, typed, labels) : readNumber(end, typed);
  const problem = whyNotHeld(end, position, typed, description);
  if (problem) throw new Error(problem);
  return labels?.[position] ?? position;
}

export function readPair(typed: Pair<string>, description: Description): Reading {
  const reading: Reading = { pair: { start: null, target: null }, problems: [] };
  for (const end of ENDS) {
    try {
      reading.pair[end] = readEnd(end, typed[end], description);
    } catch (error) {
      reading.problems.push((error as Error).message);
    }
  }
  return reading;
}

export function asTyped({ start, target }: Pair): Pair<string> {
  return { start: String(start), target: String(target) };
}

/** The pair with which to begin a table, if `last` is the table for which the `typed` one was meant. */
export function firstPair(description: Description, typed?: Pair<string>, last?: Description): Pair<string> {
  const { map } = description;
  // Any small number is a position on a map, and many cells are on two maps, but nobody meant those.
  const isSameGround = map?.width === last?.map?.width && map?.height === last?.map?.height;
  const candidates = [...(typed && isSameGround ? [typed] : []), ...(map ? [] : [USUAL_PAIR])];
  return candidates.find((pair) => readPair(pair, description).problems.length === 0) ?? asTyped(description.example);
}
