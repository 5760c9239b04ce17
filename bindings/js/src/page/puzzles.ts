// The list of puzzles: those that are built in, and the file that was opened last.

import type { Source } from "./address.js";
import type { Description } from "./jobs.js";
import { presets } from "./presets.js";
import { Solver } from "./solver.js";

export interface Puzzle {
  source: Source;
  title: string;
  solver: Solver;
  /** It is known once the table has been opened. */
  description?: Description;
}

export const puzzles: Puzzle[] = presets.map(({ name, about, base64 }) => ({
  source: { kind: "preset", name },
  title: `${name} (${about})`,
  solver: new Solver(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer),
}));

export function findPuzzle({ kind, name }: Source): Puzzle | undefined {
  return puzzles.find(({ source }) => source.kind === kind && source.name === name);
}

export async function describe(puzzle: Puzzle): Promise<Description> {
  return (puzzle.description ??= await puzzle.solver.run("describe"));
}

/** Throws if the file is no table. */
export async function readFile(file: File): Promise<Puzzle> {
  const solver = new Solver(await file.arrayBuffer());
  try {
    const description = await solver.run("describe");
    return { source: { kind: "file", name: file.name }, title: file.name, solver, description };
  } catch (error) {
    solver.close();
    throw error;
  }
}

/** Only the last file is kept, since a table may be large. */
export function keepFile(puzzle: Puzzle): void {
  for (const old of puzzles.splice(presets.length, 1, puzzle)) old.solver.close();
}
