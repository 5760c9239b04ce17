// Suggests labels while a person types.

import type { Span } from "../hideseek.js";

const MOST_SUGGESTIONS = 50;

/** Of the labels that are `held`, those that are what was typed, then begin with it, then contain it. */
export function suggestionsFor(typed: string, labels: readonly string[], held: Span): string[] {
  const wanted = typed.trim().normalize("NFC");
  const inLowerCase = wanted.toLowerCase();
  const ranks: string[][] = [[], [], [], []];
  for (let position = held.first; position <= held.last; position++) {
    const label = labels[position];
    const at = label.toLowerCase().indexOf(inLowerCase);
    if (at < 0) continue;
    const rank = [label === wanted, label.length === wanted.length, at === 0, true].indexOf(true);
    if (ranks[rank].length < MOST_SUGGESTIONS) ranks[rank].push(label);
  }
  return ranks.flat().slice(0, MOST_SUGGESTIONS);
}
