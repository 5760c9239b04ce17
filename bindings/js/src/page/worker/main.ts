// Holds one table and answers for it, away from the page. A count can take seconds, and the page
// must not freeze meanwhile.

import { type Cell, Table } from "../../hideseek.js";
import type { Jobs, Node, Pair, Reply, Request } from "../jobs.js";
import { findExample } from "./example.js";
import { routePiece } from "./legs.js";
import { shadingFor } from "./shading.js";
import { describeMap } from "./terrain.js";

let table: Table<Node>;

function cellsOfRoute({ start, target }: Pair<Cell>): Cell[] {
  try {
    return (table.path(start, target) ?? []) as Cell[];
  } catch {
    // The list of legs meets the same error, and shows it. The map has a distance and shades still.
    return [];
  }
}

const jobs: Jobs = {
  describe() {
    const { rules, range, decimals, scale } = table;
    // The page treats ids as labels, which keeps all their digits.
    const labels = table.labels ?? table.ids?.map(String) ?? null;
    const map = describeMap(table);
    const held = { start: table.starts, target: table.targets };
    return { rules, range, held, labels, map, decimals, scale, example: findExample(table, labels, map) };
  },
  distance: ({ start, target }) => table.distance(start, target),
  route: (pair, legsBefore) => routePiece(table, pair, legsBefore),
  count: ({ start, target }) => table.count(start, target),
  trace({ start, target }) {
    const shading = shadingFor(table, { start, target });
    if (!start || !target) return { distance: null, route: [], shading };
    return { distance: table.distance(start, target), route: cellsOfRoute({ start, target }), shading };
  },
};

function answer({ number, bytes, job, inputs }: Request): Reply {
  try {
    if (bytes) table = Table.fromBytes<Node>(bytes);
    return { number, value: Reflect.apply(jobs[job], jobs, inputs) };
  } catch (error) {
    return { number, error: (error as Error).message };
  }
}

addEventListener("message", (event: MessageEvent<Request>) => postMessage(answer(event.data)));
