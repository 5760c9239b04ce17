// Gives each cell of a map a shade, from one row of the table.

import { type Cell, type Table, UNREACHABLE } from "../../hideseek.js";
import { positionOf } from "../../nodes.js";
import { handleOf, numbers, orThrow, reader } from "../../reader.js";
import { type End, NO_ROUTE, type Node, type Pair, SHADES, type Shading } from "../jobs.js";

/** It serves again while only the other end moves. */
let latest: Shading | null = null;

function shade(table: Table<Node>, end: End, origin: number): Shading {
  const distances = numbers(orThrow(reader.line(handleOf(table), origin, end === "target")));
  let farthest = 0;
  for (let position = 0; position < distances.length; position++) {
    if (distances[position] !== UNREACHABLE) farthest = Math.max(farthest, distances[position]);
  }
  const shadesPerUnit = SHADES / (farthest + 1);
  const shades = new Uint8Array(distances.length);
  for (let position = 0; position < distances.length; position++) {
    shades[position] = distances[position] === UNREACHABLE ? NO_ROUTE : distances[position] * shadesPerUnit;
  }
  return { end, origin, shades, farthest: farthest / 10 ** table.decimals };
}

export function shadingFor(table: Table<Node>, pair: Pair<Cell | null>): Shading | null {
  // A table of some targets has no whole row, but it has their columns.
  const { targets, range } = table;
  const end = targets.first === range.first && targets.last === range.last ? "start" : "target";
  const cell = pair[end];
  if (cell === null || table.width === null) return null;
  const origin = positionOf(cell, table.width);
  if (latest?.origin !== origin) latest = shade(table, end, origin);
  return latest;
}
