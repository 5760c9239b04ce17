// Finds a pair with which to show a table that has just been opened.

import type { Span, Table } from "../../hideseek.js";
import { cellAt } from "../../nodes.js";
import { type Description, type MapDescription, type Node, type Pair, WALL } from "../jobs.js";

/** So many starts are tried, each with as many targets. */
const TRIED = 12;

function spreadOver({ first, last }: Span): number[] {
  return Array.from({ length: TRIED }, (_, index) => first + Math.round(((last - first) * index) / (TRIED - 1)));
}

function openCellsOver(span: Span, { cells, width }: MapDescription): Node[] {
  const open: number[] = [];
  for (let position = span.first; position <= span.last; position++) {
    if (cells[position] !== WALL) open.push(position);
  }
  return spreadOver({ first: 0, last: open.length - 1 }).map((index) => cellAt(open[index] ?? span.first, width));
}

/** On a map it is the farthest of the pairs tried. Otherwise it is the first that needs a move. */
export function findExample(table: Table<Node>, labels: Description["labels"], map: MapDescription | null): Pair {
  const nodesOver = (span: Span) =>
    map ? openCellsOver(span, map) : spreadOver(span).map((position) => labels?.[position] ?? position);
  const targets = nodesOver(table.targets).reverse();
  const pairs = nodesOver(table.starts).flatMap((start) => targets.map((target) => ({ start, target })));
  const distanceOf = ({ start, target }: Pair) => table.distance(start, target) ?? -1;
  if (map) return pairs.reduce((best, pair) => (distanceOf(pair) > distanceOf(best) ? pair : best));
  return pairs.find((pair) => distanceOf(pair) > 0) ?? pairs[0];
}
