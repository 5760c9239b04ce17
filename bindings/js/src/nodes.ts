// Turns what callers call a node into its position, and back.

/** Positions, both ends included. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

/** A place on a map, counted from 0 at the top left. */
export type Cell = readonly [x: number, y: number];

/** What a table may call a node: its position, its label, its id or its cell. */
export type AnyNode = number | string | bigint | Cell;

/** The start or the target of a question, and the positions that the table holds at that end. */
export interface End {
  name: string;
  held: Span;
}

export interface Naming {
  /** Throws unless the value names a node at that end. `index` is its place in a batch. */
  position(end: End, value: unknown, index?: number): number;
  node(position: number, isInCells: boolean): AnyNode;
}

export function inWords(value: unknown): string {
  if (Array.isArray(value)) return `[${value.join(", ")}]`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

function describe({ name }: End, value: unknown, index?: number): string {
  return `${name} ${inWords(value)}${index === undefined ? "" : ` at index ${index}`}`;
}

function holds({ held }: End, position: number): boolean {
  return position >= held.first && position <= held.last;
}

function outsidePart(end: End, value: unknown, index?: number): RangeError {
  return new RangeError(`${describe(end, value, index)} is not among the ${end.name}s of the table's part`);
}

export function byPositions(range: Span): Naming {
  return {
    position(end, value, index) {
      const number = typeof value === "bigint" ? Number(value) : value;
      const isWhole = typeof number === "number" && Number.isInteger(number);
      if (isWhole && holds(end, number)) return number;
      const what = describe(end, value, index);
      if (!isWhole) throw new TypeError(`${what} is not a whole number`);
      const { first, last } = end.held;
      const isPart = first !== range.first || last !== range.last;
      const bounds = isPart ? `table's part, the ${end.name}s` : "range";
      throw new RangeError(`${what} is outside the ${bounds} ${first}..=${last}`);
    },
    node: (position) => position,
  };
}

export function cellAt(position: number, width: number): Cell {
  return [position % width, Math.floor(position / width)];
}

export function positionOf([x, y]: Cell, width: number): number {
  return y * width + x;
}

/** A map takes positions too. */
export function byCells(width: number, height: number): Naming {
  const positions = byPositions({ first: 0, last: width * height - 1 });
  return {
    position(end, value, index) {
      if (!Array.isArray(value)) return positions.position(end, value, index);
      if (value.length !== 2 || !value.every(Number.isInteger)) {
        throw new TypeError(`${describe(end, value, index)} is not a cell of two whole numbers`);
      }
      const [x, y] = value as [number, number];
      if (x < 0 || x >= width || y < 0 || y >= height) {
        const size = `${width} wide and ${height} high`;
        throw new RangeError(`${describe(end, value, index)} is outside the map, which is ${size}`);
      }
      const position = positionOf([x, y], width);
      if (!holds(end, position)) throw outsidePart(end, value, index);
      return position;
    },
    node: (position, isInCells) => (isInCells ? cellAt(position, width) : position),
  };
}

/** Labels and ids are both found by their text. `kind` is what a message calls one. */
export function byNames(names: readonly (string | number | bigint)[], kind: string): Naming {
  const positions = new Map(names.map((name, position) => [String(name), position]));
  return {
    position(end, value, index) {
      // A larger number may have lost digits, and would then name another node.
      if (typeof value !== "string" && typeof value !== "bigint" && !Number.isSafeInteger(value)) {
        throw new TypeError(`${describe(end, value, index)} is neither a string nor an exact whole number`);
      }
      const position = positions.get(String(value));
      if (position === undefined) throw new RangeError(`${describe(end, value, index)} is not ${kind} of the table`);
      if (!holds(end, position)) throw outsidePart(end, value, index);
      return position;
    },
    node: (position) => names[position],
  };
}

/** Numbers if those hold every id exactly, so that all the ids of one table have one type. */
export function asExact(ids: BigInt64Array): number[] | bigint[] {
  const areSafe = ids.every((id) => Number.isSafeInteger(Number(id)));
  return areSafe ? Array.from(ids, Number) : Array.from(ids);
}
