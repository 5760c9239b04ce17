// The WebAssembly reader, and the buffers in which it answers.

import { base64 } from "./wasm.js";

/** What the WebAssembly module exports. The files in `wasm/src` describe each function. */
interface Reader {
  memory: WebAssembly.Memory;
  file(length: number): number;
  open(): number;
  release(handle: number): void;
  numbers(): number;
  reply(): number;
  reply_length(): number;
  describe(handle: number): number;
  labels(handle: number): number;
  ids(handle: number): number;
  distance(handle: number, start: number, target: number): number;
  distances(handle: number, count: number): number;
  matrix(handle: number, starts: number, targets: number): number;
  next(handle: number, start: number, target: number): number;
  path(handle: number, start: number, target: number): number;
  legs(handle: number, start: number, target: number): number;
  count(handle: number, start: number, target: number): number;
  terrain(handle: number): number;
  line(handle: number, position: number, isColumn: boolean): number;
}

const code = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
// A module that awaited this could be neither required nor bundled as a script.
export const reader = new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Reader;

/** The handle of each table. With it the page asks the reader for what the package does not offer. */
export const handles = new WeakMap<object, number>();

export function handleOf(table: object): number {
  return handles.get(table) as number;
}

// Memory may grow in any call, so a view lasts only until the next.
export function numbers(count: number): Uint32Array {
  const at = reader.numbers() >>> 0;
  return new Uint32Array(reader.memory.buffer, at, count);
}

export function reply(): string {
  const at = reader.reply() >>> 0;
  const length = reader.reply_length() >>> 0;
  const bytes = new Uint8Array(reader.memory.buffer, at, length);
  // A name may begin with the character that is also the byte-order mark.
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

export function orThrow(result: number): number {
  if (result < 0) throw new Error(reply());
  return result;
}

export function labelsOf(handle: number): string[] | null {
  const count = orThrow(reader.labels(handle));
  if (count === 0) return null;
  const text = reply();
  let end = 0;
  return Array.from(numbers(count), (length) => text.slice(end, (end += length)));
}

export function idsOf(handle: number): BigInt64Array | null {
  const count = orThrow(reader.ids(handle));
  return count === 0 ? null : new BigInt64Array(numbers(2 * count).slice().buffer);
}
