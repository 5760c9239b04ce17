// Makes the rows in which the page lists a route.

import type { Leg, Table } from "../../hideseek.js";
import type { Node, Pair, RoutePiece } from "../jobs.js";

const LEGS_AT_ONCE = 200;
/** The moves of a map. A map in an older file records no size, and is known only by these. */
const HEADING = /^(?:[NS][EW]?|[EW])$/;

/** To the library, each step on a map is a move of its own. People see one leg for each heading. */
function joinHeadings(legs: Leg<Node>[]): Leg<Node>[] {
  const joined: Leg<Node>[] = [];
  for (const leg of legs) {
    const last = joined.at(-1);
    if (last?.move === leg.move && HEADING.test(leg.move)) Object.assign(last, leg, { times: last.times + leg.times });
    else joined.push({ ...leg });
  }
  return joined;
}

/** The library calls a move without a name by its ends, which the rows show anyway. */
function withOwnNames(legs: Leg<Node>[], start: Node): Leg<Node>[] {
  return legs.map((leg, index) => {
    const from = legs[index - 1]?.position ?? start;
    return leg.move === `${from}->${leg.position}` ? { ...leg, move: "" } : leg;
  });
}

export function routePiece(table: Table<Node>, { start, target }: Pair, legsBefore: number): RoutePiece {
  const named = withOwnNames(table.legs(start, target) ?? [], start);
  const all = table.labels || table.ids ? named : joinHeadings(named);
  const legs = all.slice(legsBefore, legsBefore + LEGS_AT_ONCE);
  const extent = { first: Number(start), last: Number(start) };
  for (const { position } of all) {
    extent.first = Math.min(extent.first, Number(position));
    extent.last = Math.max(extent.last, Number(position));
  }
  return { legs, legsAfter: all.length - legsBefore - legs.length, extent };
}
