// Holds one table and answers for it, away from the page. A count can take seconds, and the page
// must not freeze meanwhile.

import { type Span, Table } from "../hideseek.js";
import type { Jobs, Node, Pair, Reply, Request } from "./jobs.js";

const LEGS_AT_ONCE = 200;
const EXAMPLES_TRIED = 12;

let table: Table<Node>;
/** The page treats ids as labels, which keeps all their digits. */
let labels: readonly string[] | null;

function spreadOver({ first, last }: Span): Node[] {
  return Array.from({ length: EXAMPLES_TRIED }, (_, index) => {
    const position = first + Math.round(((last - first) * index) / (EXAMPLES_TRIED - 1));
    return labels?.[position] ?? position;
  });
}

/** The first pair, from the outer ends inwards, that has a route and is not at distance 0. */
function example(): Pair {
  const targets = spreadOver(table.targets).reverse();
  const pairs = spreadOver(table.starts).flatMap((start) => targets.map((target) => ({ start, target })));
  return pairs.find(({ start, target }) => table.distance(start, target)) ?? pairs[0];
}

const jobs: Jobs = {
  describe() {
    const { rules, range } = table;
    return { rules, range, labels, held: { start: table.starts, target: table.targets }, example: example() };
  },
  distance: ({ start, target }) => table.distance(start, target),
  route({ start, target }, legsBefore) {
    const all = table.legs(start, target) ?? [];
    const legs = all.slice(legsBefore, legsBefore + LEGS_AT_ONCE);
    const extent = { first: Number(start), last: Number(start) };
    for (const { position } of all) {
      extent.first = Math.min(extent.first, Number(position));
      extent.last = Math.max(extent.last, Number(position));
    }
    return { legs, legsAfter: all.length - legsBefore - legs.length, extent };
  },
  count: ({ start, target }) => table.count(start, target),
};

function answer({ bytes, job, inputs }: Request): Reply {
  try {
    if (bytes) {
      table = Table.fromBytes<Node>(bytes);
      labels = table.labels ?? table.ids?.map(String) ?? null;
    }
    return { value: Reflect.apply(jobs[job], jobs, inputs) };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

addEventListener("message", (event: MessageEvent<Request>) => postMessage(answer(event.data)));
