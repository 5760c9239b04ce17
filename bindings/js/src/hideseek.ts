// The JavaScript interface. It checks its arguments, and has the WebAssembly reader do the lookups.
//
// A batch goes through the reader's buffer of numbers a block at a time. That buffer holds a block
// of starts, then one of targets, and then one of distances.

import { type AnyNode, type End, type Naming, type Span, asExact, byCells, byNames, byPositions, inWords } from "./nodes.js";
import { handles, idsOf, labelsOf, numbers, orThrow, reader, reply } from "./reader.js";

export type { AnyNode, Cell, Span } from "./nodes.js";

const BLOCK = 4096;
const STARTS_AT = 0;
const TARGETS_AT = BLOCK;
const DISTANCES_AT = 2 * BLOCK;
// A matrix is worked out in tiles of at most so many distances.
const TILE = 2 ** 21;
const NUMBERS_PER_LEG = 4;
// What the reader's `distance` gives in place of one.
const NO_ROUTE = -1;
const REFUSED = -2;

const lookUp = reader.distance;
// This frees the tables that are collected without having been closed.
const forgotten = new FinalizationRegistry<number>((handle) => reader.release(handle));

/** Unlike `instanceof`, this also knows the objects of a frame, or of a context from `node:vm`. */
function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function isUint32(value: unknown): value is number {
  return typeof value === "number" && value >>> 0 === value;
}

function isUint32Array(value: unknown): value is Uint32Array {
  return classOf(value) === "Uint32Array";
}

function checkArrays(arrays: Record<string, ArrayLike<unknown>>): void {
  for (const [name, array] of Object.entries(arrays)) {
    if (typeof array !== "object" || typeof array?.length !== "number") {
      throw new TypeError(`${name} must be an array`);
    }
  }
}

/** What a batch holds for a target that cannot be reached. */
export const UNREACHABLE = 0xffff_ffff;

/** One move of a route. */
export interface Step<Node = number> {
  /** Its name, such as `*2`. */
  move: string;
  /** Where it leads. */
  position: Node;
  /** The cost of the route so far. */
  cost: number;
}

/** One move of a route, made one or more times in a row. */
export interface Leg<Node = number> {
  /** Its name, such as `-1`. */
  move: string;
  times: number;
  /** The position after the last time. */
  position: Node;
  /** The cost of the route so far. */
  cost: number;
}

/** A leg in positions and whole numbers. Costs are added up in those, where no error can gather. */
interface StoredLeg {
  move: string;
  times: number;
  position: number;
  moveCost: number;
}

/** Typed arrays, or plain ones. A `Uint32Array` is the fastest. */
export type Positions = ArrayLike<number> | ArrayLike<bigint>;

/** The answers of a batch. They are floats if the table has decimals. */
export type Distances = Uint32Array | Float64Array;

/** The starts or the targets of a batch. */
export type Ends<Node> = Positions | ArrayLike<Node>;

/**
 * Every distance for one set of rules. A position that is no whole number throws a `TypeError`,
 * and one that the table does not hold a `RangeError`.
 *
 * A table with labels takes and gives only labels, and a whole number stands for its digits. In
 * TypeScript, open it as `Table.fromBytes<string>(bytes)`. A table with ids likewise takes and gives
 * only those. A map also takes cells, and gives a route in cells if either end is one.
 *
 * A batch from a table with decimals is a `Float64Array`, which is the second type to name.
 */
export class Table<Node extends AnyNode = number, Batch extends Distances = Uint32Array> {
  /** The table for +1, -1 and *2 on 0..=100000. */
  static readonly classic = new Table(0);

  /** The moves and the range, such as `+1,-1,*2 on 0..=100000`. */
  readonly rules: string;
  readonly range: Span;
  /** The starts and the targets that it holds: the whole range, unless it is a part. */
  readonly starts: Span;
  readonly targets: Span;
  /** The label of each position, or `null` if the table has no labels. */
  readonly labels: readonly string[] | null;
  /** The id of each position, or `null`. They are `bigint` if any is past the safe integers. */
  readonly ids: readonly number[] | readonly bigint[] | null;
  /** The size of the map, or `null` if the table records none. */
  readonly width: number | null;
  readonly height: number | null;
  /** How many decimals the distances have. */
  readonly decimals: number;
  /** What the costs were multiplied by when the table was made, and so the distances too. */
  readonly scale: number;
  /** The whole number that stands for a distance of 1. */
  readonly #unit: number;
  readonly #takesPositions: boolean;
  readonly #naming: Naming;
  readonly #start: End;
  readonly #target: End;
  readonly #handle: number;

  private constructor(handle: number) {
    orThrow(reader.describe(handle));
    this.#handle = handle;
    handles.set(this, handle);
    this.rules = reply();
    const facts = numbers(10).slice();
    const span = (at: number): Span => ({ first: facts[at], last: facts[at + 1] });
    this.range = span(0);
    this.starts = span(2);
    this.targets = span(4);
    this.#start = { name: "start", held: this.starts };
    this.#target = { name: "target", held: this.targets };
    const [decimals, scale, width, height] = facts.subarray(6);
    this.decimals = decimals;
    this.scale = scale;
    this.#unit = Number(`1e${decimals}`);
    this.width = width || null;
    this.height = height || null;
    this.labels = labelsOf(handle);
    const ids = idsOf(handle);
    this.ids = ids && asExact(ids);
    const names = this.labels ?? this.ids;
    this.#takesPositions = names === null;
    if (names) this.#naming = byNames(names, this.labels ? "a label" : "an id");
    else this.#naming = width ? byCells(width, height) : byPositions(this.range);
  }

  /** Opens a copy of a file that `hideseek generate` wrote. It throws if that is damaged. */
  static fromBytes<Node extends AnyNode = number, Batch extends Distances = Uint32Array>(
    bytes: ArrayBuffer | ArrayBufferView,
  ): Table<Node, Batch> {
    if (!ArrayBuffer.isView(bytes) && !classOf(bytes).endsWith("ArrayBuffer")) {
      throw new TypeError(`a table is an ArrayBuffer or a view of one, not ${typeof bytes}`);
    }
    const source = ArrayBuffer.isView(bytes)
      ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
      : new Uint8Array(bytes);
    const at = source.length < 2 ** 31 ? reader.file(source.length) >>> 0 : 0;
    if (at === 0) throw new RangeError(`there is no room for a table of ${source.length} bytes`);
    new Uint8Array(reader.memory.buffer).set(source, at);
    const table = new Table<Node, Batch>(orThrow(reader.open()));
    forgotten.register(table, table.#handle);
    return table;
  }

  /** Frees the table now, rather than once it is collected. The classic table stays open. */
  close(): void {
    reader.release(this.#handle);
  }

  /** The cost of a cheapest route, or `null` if there is no route. */
  distance(start: Node, target: Node): number | null {
    // The reader checks the range itself, so plain positions need no other check on the way there.
    const arePositions = this.#takesPositions && isUint32(start) && isUint32(target);
    let distance = arePositions ? lookUp(this.#handle, start, target) : REFUSED;
    if (distance === REFUSED) distance = lookUp(this.#handle, ...this.#pair(start, target));
    if (distance === REFUSED) throw new Error("the table is closed");
    return distance === NO_ROUTE ? null : distance / this.#unit;
  }

  /**
   * The distance of each pair, or `UNREACHABLE`. If the table has decimals they are floats, with
   * `Infinity` for no route. It fills `out` if that is given.
   */
  distances(starts: Ends<Node>, targets: Ends<Node>, out?: Batch): Batch {
    checkArrays({ starts, targets });
    out = this.#roomFor(starts.length, out);
    if (targets.length !== starts.length || out.length !== starts.length) {
      const lengths = `${starts.length} starts, ${targets.length} targets, ${out.length} in out`;
      throw new RangeError(`the lengths differ: ${lengths}`);
    }
    const areUint32Arrays = this.#takesPositions && isUint32Array(starts) && isUint32Array(targets);
    for (let first = 0; first < out.length; first += BLOCK) {
      const end = Math.min(first + BLOCK, out.length);
      const block = numbers(3 * BLOCK);
      if (areUint32Arrays) {
        block.set(starts.subarray(first, end), STARTS_AT);
        block.set(targets.subarray(first, end), TARGETS_AT);
      } else {
        this.#copyChecked(starts, targets, first, end);
      }
      const result = reader.distances(this.#handle, end - first);
      // Checking each pair finds the bad one, and throws with its index in the whole batch.
      if (result < 0) this.#copyChecked(starts, targets, first, end);
      out.set(block.subarray(DISTANCES_AT, DISTANCES_AT + orThrow(result)), first);
    }
    return this.#inUnits(out);
  }

  /**
   * The distance from `starts[i]` to `targets[j]`, at index `i * targets.length + j`. The values
   * are as from `distances`. It fills `out` if that is given.
   */
  matrix(starts: Ends<Node>, targets: Ends<Node>, out?: Batch): Batch {
    checkArrays({ starts, targets });
    const width = targets.length;
    out = this.#roomFor(starts.length * width, out);
    if (out.length !== starts.length * width) {
      throw new RangeError(`out has length ${out.length}, for ${starts.length} starts by ${width} targets`);
    }
    const from = this.#positions(this.#start, starts);
    const to = this.#positions(this.#target, targets);
    for (let column = 0; column < width; column += BLOCK) {
      const columns = to.subarray(column, column + BLOCK);
      const height = Math.min(BLOCK, Math.floor(TILE / columns.length));
      for (let first = 0; first < from.length; first += height) {
        const rows = from.subarray(first, first + height);
        const lists = numbers(2 * BLOCK);
        lists.set(rows, STARTS_AT);
        lists.set(columns, TARGETS_AT);
        const count = orThrow(reader.matrix(this.#handle, rows.length, columns.length));
        const tile = numbers(DISTANCES_AT + count).subarray(DISTANCES_AT);
        for (let row = 0; row < rows.length; row++) {
          out.set(tile.subarray(row * columns.length, (row + 1) * columns.length), (first + row) * width + column);
        }
      }
    }
    return this.#inUnits(out);
  }

  /**
   * Where the first move of a shortest route leads, or `null` at the target and where there is no
   * route. Its time does not depend on the length of the route. It throws if the table holds only
   * some starts, or if only free moves are left and they may form a cycle.
   */
  next(start: Node, target: Node): Node | null {
    const [from, to] = this.#pair(start, target);
    const count = reader.next(this.#handle, from, to);
    if (count < 0) {
      const [first, last] = [start, target].map((end) => (Array.isArray(end) ? inWords(end) : end));
      throw new Error(reply().replace(`from ${from} to ${to}`, () => `from ${first} to ${last}`));
    }
    return count === 0 ? null : this.#nodesLike(start, target)(numbers(1)[0]);
  }

  /** The positions of one shortest route, both ends included, or `null` if there is none. */
  path(start: Node, target: Node): Node[] | null {
    const count = orThrow(reader.path(this.#handle, ...this.#pair(start, target)));
    if (count === 0) return null;
    return Array.from(numbers(count)).map(this.#nodesLike(start, target));
  }

  /** The moves of that route, or `null` if there is none. */
  steps(start: Node, target: Node): Step<Node>[] | null {
    const positions = this.path(start, target);
    if (positions === null) return null;
    const steps: Step<Node>[] = [];
    let cost = 0;
    for (const { move, times, moveCost } of this.#legs(start, target)) {
      for (let time = 0; time < times; time++) {
        cost += moveCost;
        steps.push({ move, position: positions[steps.length + 1], cost: cost / this.#unit });
      }
    }
    return steps;
  }

  /** That route with each run of one move as one item, so that a walk of any length is quick. */
  legs(start: Node, target: Node): Leg<Node>[] | null {
    if (this.distance(start, target) === null) return null;
    const node = this.#nodesLike(start, target);
    let cost = 0;
    return this.#legs(start, target).map(({ move, times, position, moveCost }) => {
      cost += times * moveCost;
      return { move, times, position: node(position), cost: cost / this.#unit };
    });
  }

  /** The exact number of shortest routes, or `Infinity` if free moves form a cycle on one. */
  count(start: Node, target: Node): bigint | number {
    orThrow(reader.count(this.#handle, ...this.#pair(start, target)));
    const digits = reply();
    return digits === "" ? Infinity : BigInt(`0x${digits}`);
  }

  /** Checks the kind of the caller's array, or makes one. */
  #roomFor(length: number, out?: Batch): Batch {
    const kind = this.decimals > 0 ? Float64Array : Uint32Array;
    try {
      out ??= new kind(length) as Batch;
    } catch (cause) {
      const megabytes = Math.ceil((length * kind.BYTES_PER_ELEMENT) / 1e6);
      throw new RangeError(`there is no room for ${length} distances, which take ${megabytes} MB`, { cause });
    }
    if (classOf(out) !== kind.name) throw new TypeError(`out must be a ${kind.name}`);
    return out;
  }

  #inUnits(wholes: Batch): Batch {
    for (let index = 0; this.decimals > 0 && index < wholes.length; index++) {
      wholes[index] = wholes[index] === UNREACHABLE ? Infinity : wholes[index] / this.#unit;
    }
    return wholes;
  }

  #positions(end: End, nodes: ArrayLike<unknown>): Uint32Array {
    return Uint32Array.from(nodes, (node, index) => this.#naming.position(end, node, index));
  }

  #legs(start: Node, target: Node): StoredLeg[] {
    const fields = numbers(orThrow(reader.legs(this.#handle, ...this.#pair(start, target)))).slice();
    const names = reply();
    const legs: StoredLeg[] = [];
    let nameAt = 0;
    for (let at = 0; at < fields.length; at += NUMBERS_PER_LEG) {
      const [nameLength, times, position, moveCost] = fields.subarray(at, at + NUMBERS_PER_LEG);
      legs.push({ move: names.slice(nameAt, nameAt + nameLength), times, position, moveCost });
      nameAt += nameLength;
    }
    return legs;
  }

  /** Gives the node at a position, in the terms in which a pair was asked for. */
  #nodesLike(start: Node, target: Node): (position: number) => Node {
    const isInCells = Array.isArray(start) || Array.isArray(target);
    return (position) => this.#naming.node(position, isInCells) as Node;
  }

  #copyChecked(starts: ArrayLike<unknown>, targets: ArrayLike<unknown>, first: number, end: number): void {
    const block = numbers(2 * BLOCK);
    for (let index = first; index < end; index++) {
      const offset = index - first;
      block[STARTS_AT + offset] = this.#naming.position(this.#start, starts[index], index);
      block[TARGETS_AT + offset] = this.#naming.position(this.#target, targets[index], index);
    }
  }

  #pair(start: unknown, target: unknown): [start: number, target: number] {
    return [this.#naming.position(this.#start, start), this.#naming.position(this.#target, target)];
  }
}

/** The table for +1, -1 and *2 on 0..=100000. */
export function classic(): Table {
  return Table.classic;
}

/** The fewest moves +1, -1 and *2 from `start` to `target`, on 0..=100000. */
export function distance(start: number, target: number): number {
  return Table.classic.distance(start, target) as number;
}
