// The page's address, which holds the puzzle and the pair. The page shows whatever the address says,
// so a link, a reload and the Back button all work alike.

import type { Pair } from "./jobs.js";

/** A preset, or a file that the person opened. */
export interface Source {
  kind: "preset" | "file";
  name: string;
}

export interface Address {
  source: Source;
  /** The ends as they were typed, or `null` if the address has neither. */
  typed: Pair<string> | null;
}

/** The pair in the statement of the classic problem. */
export const USUAL_PAIR: Pair<string> = { start: "5", target: "17" };

export function readAddress(): Address {
  const fields = new URLSearchParams(location.hash.slice(1));
  const kind = fields.has("file") ? "file" : "preset";
  const hasPair = fields.has("n") || fields.has("k");
  const typed = { start: fields.get("n") ?? USUAL_PAIR.start, target: fields.get("k") ?? USUAL_PAIR.target };
  // A newcomer sees the map first. A pair without a puzzle is a question about the classic one.
  const name = fields.get(kind) ?? (hasPair ? "classic" : "garden");
  return { source: { kind, name }, typed: hasPair ? typed : null };
}

/** Adds an entry to the history, unless the page is at that address already. */
export function writeAddress({ source, typed }: Address): void {
  const fields = { [source.kind]: source.name, ...(typed && { n: typed.start, k: typed.target }) };
  const hash = `#${new URLSearchParams(fields)}`;
  if (hash !== location.hash) history.pushState(null, "", hash);
}
