// Shows the answer for one pair: its distance first, then its route, and last the number of routes.

import { elements } from "./elements.js";
import type { Description, Pair } from "./jobs.js";
import { RouteView } from "./route.js";
import type { Solver } from "./solver.js";
import { answerInWords, countInWords, plural } from "./words.js";

const { result, answer, count, caption, legs, more, working } = elements;

async function showRoute(solver: Solver, description: Description, pair: Pair): Promise<void> {
  working.textContent = "Finding a route…";
  let piece = await solver.run("route", pair, 0);
  const view = new RouteView(legs, description, pair.start, piece.extent);
  caption.textContent = view.caption;
  let legsShown = 0;
  const addPiece = () => {
    for (const leg of piece.legs) view.add(leg);
    legsShown += piece.legs.length;
    more.hidden = piece.legsAfter === 0;
    more.textContent = `Show more (${plural(piece.legsAfter, "row")} left)`;
  };
  addPiece();
  more.onclick = async () => {
    piece = await solver.run("route", pair, legsShown);
    addPiece();
    // The click has stopped any count that was still running.
    if (count.getAttribute("aria-busy") === "true") await showCount(solver, pair);
  };
}

async function showCount(solver: Solver, pair: Pair): Promise<void> {
  count.textContent = "Counting the shortest routes…";
  count.setAttribute("aria-busy", "true");
  working.textContent = "Counting…";
  const explain = (error: Error) => `The routes cannot be counted: ${error.message}.`;
  count.textContent = await solver.run("count", pair).then(countInWords, explain);
  count.removeAttribute("aria-busy");
  working.replaceChildren();
}

function showNoRoute(reason: string): void {
  for (const element of [caption, legs, working]) element.replaceChildren();
  count.textContent = reason;
  more.hidden = true;
  result.classList.remove("outdated");
}

export function hideResult(): void {
  result.hidden = true;
  working.replaceChildren();
  document.title = "hideseek";
}

/** The route of the last pair is hidden and keeps its room, so that the page does not jump under a finger. */
export function showDistance(description: Description, pair: Pair, distance: number | null): void {
  answer.textContent = answerInWords(pair, distance, description);
  count.removeAttribute("aria-busy");
  working.replaceChildren();
  result.classList.add("outdated");
  result.hidden = false;
}

/** Shows the rest, once the distance is shown. */
export async function showDetails(solver: Solver, description: Description, pair: Pair, hasRoute: boolean): Promise<void> {
  document.title = `${pair.start} to ${pair.target} · hideseek`;
  if (!hasRoute) return showNoRoute("");
  try {
    await showRoute(solver, description, pair);
  } catch (error) {
    return showNoRoute(`No route can be shown: ${(error as Error).message}.`);
  }
  result.classList.remove("outdated");
  await showCount(solver, pair);
}
