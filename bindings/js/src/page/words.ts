// Says rules and answers in ordinary words.

import type { Span } from "../hideseek.js";
import { cellAt } from "../nodes.js";
import type { Description, MapDescription, Node, Pair } from "./jobs.js";
import { type Move, writtenMoves } from "./moves.js";

/** A count with more digits than this is shortened. */
const MOST_DIGITS = 20;

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The marks around a label keep one that is written from right to left from reordering the sentence. */
export function nodeInWords(node: Node): string {
  return typeof node === "string" ? `\u2068${node}\u2069` : String(node);
}

export function moveInWords({ multiplier, divisor, addend }: Move): string {
  const parts: string[] = [];
  if (multiplier > 1) parts.push(multiplier === 2 ? "double" : `multiply by ${multiplier}`);
  if (divisor > 1) parts.push(`divide by ${divisor}`);
  if (addend !== 0) parts.push(addend > 0 ? `add ${addend}` : `subtract ${-addend}`);
  return parts.join(" and ") || "stay";
}

export function repeated(move: string, times: number): string {
  if (times === 1) return move;
  return `${move}, ${times === 2 ? "twice" : `${times} times`}`;
}

/** A distance or a cost with all the table's decimals, as the command prints it. */
export function inUnits(distance: number, decimals: number): string {
  return distance.toFixed(decimals);
}

export function costsInWords({ first, last }: Span, decimals: number): string {
  const short = (cost: number) => inUnits(cost, decimals).replace(/\.0*$|(\.\d*?)0+$/, "$1");
  return first === last ? short(first) : `${short(first)} to ${short(last)}`;
}

export function spanInWords({ first, last }: Span, { labels, map }: Description): string {
  const name = (position: number) => nodeInWords(map ? cellAt(position, map.width) : (labels?.[position] ?? position));
  return first === last ? name(first) : `${name(first)} to ${name(last)}`;
}

/** A sentence for each end of which the table holds only some. */
function partInWords(description: Description): string[] {
  const { range, held } = description;
  const parts = Object.entries(held).filter(([, span]) => span.first > range.first || span.last < range.last);
  return parts.map(([end, span]: [string, Span]) => {
    const noun = span.first === span.last ? end : `${end}s`;
    return `This table holds only the ${noun} ${spanInWords(span, description)}.`;
  });
}

function mapInWords({ width, height, hasDiagonals, terrains }: MapDescription): string[] {
  const steps = hasDiagonals ? "A step may be straight or diagonal" : "A step goes up, down, left or right";
  const costs = terrains.length > 1 ? ", and its cost depends on the cell that it enters" : "";
  return [
    `This map is ${plural(width, "cell")} wide and ${height} high.`,
    // Without its moves, a table cannot tell what they were.
    ...(terrains.length > 0 || hasDiagonals ? [`${steps}${costs}.`] : []),
    "Click or tap to place the start and the target, or drag them. A cell is typed as x,y, from 0,0 at the top left.",
  ];
}

function graphInWords({ rules, range, labels }: Description): string[] {
  const numbered = `places that are numbered from ${range.first} to ${range.last}`;
  const nodes = labels ? plural(labels.length, "named place") : numbered;
  return [
    `This is a graph of ${nodes}, with ${plural(parseInt(rules), "move")} between them.`,
    "The distance is the least total cost of a route.",
  ];
}

function puzzleInWords(moves: Move[], range: Span): string[] {
  const costsDiffer = moves.some((move) => move.cost !== 1);
  const price = (cost: number) => (cost === 0 ? " for free" : ` at a cost of ${cost}`);
  const choices = moves.map((move) => moveInWords(move) + (costsDiffer ? price(move.cost) : ""));
  return [
    `Get from the start to the target ${costsDiffer ? "at the least cost" : "in the fewest moves"}.`,
    `In one move you may ${new Intl.ListFormat("en", { type: "disjunction" }).format(choices)}.`,
    ...(moves.some((move) => move.divisor > 1) ? ["You may divide only where nothing is left over."] : []),
    `Every number on the way must be from ${range.first} to ${range.last}.`,
  ];
}

export function rulesInWords(description: Description): string {
  const { rules, range, map, scale } = description;
  const moves = writtenMoves(rules);
  const listed = map ? mapInWords(map) : graphInWords(description);
  const aboutScale = scale > 1 ? [`Every cost was multiplied by ${scale}, to make it a whole number.`] : [];
  const aboutMoves = moves.length > 0 ? puzzleInWords(moves, range) : listed;
  return [...aboutMoves, ...aboutScale, ...partInWords(description)].join(" ");
}

export function answerInWords({ start, target }: Pair, distance: number | null, description: Description): string {
  const { rules, decimals, scale } = description;
  const pair = `${nodeInWords(start)} to ${nodeInWords(target)}`;
  if (distance === null) return `There is no route from ${pair}.`;
  const moves = writtenMoves(rules);
  if (moves.length > 0 && moves.every((move) => move.cost === 1)) return `From ${pair} takes ${plural(distance, "move")}.`;
  const unscaled = scale > 1 ? `, or about ${Number((distance / scale).toPrecision(6))} before scaling` : "";
  return `From ${pair} costs ${inUnits(distance, decimals)}${unscaled}.`;
}

export function countInWords(count: bigint | number): string {
  if (count === Infinity) return "There are infinitely many shortest routes, because free moves can go round.";
  const digits = String(count);
  if (digits === "1") return "There is only one shortest route.";
  if (digits.length <= MOST_DIGITS) return `There are ${digits} shortest routes.`;
  return `The number of shortest routes has ${digits.length} digits, and begins ${digits.slice(0, 6)}.`;
}
