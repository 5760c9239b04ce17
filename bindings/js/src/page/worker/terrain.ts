// Sorts the cells of a map into walls and a few kinds of terrain.

import type { Span, Table } from "../../hideseek.js";
import { handleOf, numbers, orThrow, reader } from "../../reader.js";
import { MOST_TERRAINS, type MapDescription, type Node, WALL } from "../jobs.js";

// What the reader gives in place of the cost of a cell.
const COST_OF_WALL = 0xffff_ffff;
const COST_UNKNOWN = 0xffff_fffe;

interface Terrain {
  /** From the lowest up. */
  costs: number[];
  cellCount: number;
}

/** Where a map has more costs than there can be terrains, neighbouring costs share one. */
function findTerrains(costs: Uint32Array): Terrain[] {
  const cellsWith = new Map<number, number>();
  for (const cost of costs) {
    if (cost < COST_UNKNOWN) cellsWith.set(cost, (cellsWith.get(cost) ?? 0) + 1);
  }
  const rising = Uint32Array.from(cellsWith.keys()).sort();
  const count = Math.min(rising.length, MOST_TERRAINS);
  const terrains = Array.from({ length: count }, (): Terrain => ({ costs: [], cellCount: 0 }));
  rising.forEach((cost, rank) => {
    const terrain = terrains[Math.floor((rank * count) / rising.length)];
    terrain.costs.push(cost);
    terrain.cellCount += cellsWith.get(cost) ?? 0;
  });
  const most = Math.max(...terrains.map(({ cellCount }) => cellCount));
  const commonest = terrains.findIndex(({ cellCount }) => cellCount === most);
  return [...terrains.splice(commonest, 1), ...terrains];
}

export function describeMap(table: Table<Node>): MapDescription | null {
  const { width, height } = table;
  if (width === null || height === null) return null;
  const hasDiagonals = orThrow(reader.terrain(handleOf(table))) === 1;
  const costs = numbers(width * height);
  const terrains = findTerrains(costs);
  const terrainOf = new Map([[COST_OF_WALL, WALL]]);
  terrains.forEach((terrain, index) => terrain.costs.forEach((cost) => terrainOf.set(cost, index)));
  const cells = new Uint8Array(costs.length).map((_, position) => terrainOf.get(costs[position]) ?? 0);
  const unit = 10 ** table.decimals;
  const spanOf = ({ costs }: Terrain): Span => ({ first: costs[0] / unit, last: costs[costs.length - 1] / unit });
  return { width, height, cells, terrains: terrains.map(spanOf), hasDiagonals };
}
