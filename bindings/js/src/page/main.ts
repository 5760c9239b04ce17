// The page's controls. Each changes the address, and `show` then makes the page match it.

import type { Cell } from "../hideseek.js";
import { type Address, type Source, readAddress, writeAddress } from "./address.js";
import { elements, warn } from "./elements.js";
import { type Description, ENDS, type End, type Pair } from "./jobs.js";
import { MapControls } from "./map/controls.js";
import type { MapView } from "./map/view.js";
import { type Puzzle, describe, findPuzzle, keepFile, puzzles, readFile } from "./puzzles.js";
import { hideResult, showDetails, showDistance } from "./result.js";
import { suggestionsFor } from "./suggestions.js";
import { asTyped, firstPair, readPair } from "./typed.js";
import { nodeInWords, rulesInWords } from "./words.js";

/** The page scrolls to an answer, unless the person is working on the map. */
type Scrolling = "to the answer" | "none";

const { boxes } = elements;
const mapControls = new MapControls({ moved: followEnd, settled: () => askTypedPair("none") });
let current: Puzzle | undefined;
/** What was chosen before it may take longer to open, and is then dropped. */
let latestChoice: Puzzle | File | undefined;

function typedPair(): Pair<string> {
  return { start: boxes.start.value, target: boxes.target.value };
}

function go(address: Address, scrolling: Scrolling = "to the answer"): void {
  writeAddress(address);
  void show(scrolling);
}

function askTypedPair(scrolling: Scrolling): void {
  go({ source: readAddress().source, typed: typedPair() }, scrolling);
}

/** While an end moves, only the map and the distance follow it. */
function followEnd(view: MapView, end: End): void {
  const { start, target } = view.ends;
  boxes[end].value = String(view.ends[end]);
  current?.solver.follow(view.ends, (trace) => {
    view.showTrace(trace);
    if (start && target) showDistance(view.description, { start, target }, trace.distance);
  });
}

function bringIntoView(element: HTMLElement, scrolling: Scrolling): void {
  if (scrolling !== "none") element.scrollIntoView({ block: "nearest" });
}

function showProblems(problems: string[], source: Source, { example }: Description): void {
  hideResult();
  elements.example.textContent = `Try ${nodeInWords(example.start)} to ${nodeInWords(example.target)}`;
  elements.example.onclick = () => go({ source, typed: asTyped(example) });
  elements.example.hidden = false;
  elements.pairMessage.textContent = problems.join(" ");
}

async function showPuzzle(puzzle: Puzzle, asked: Address["typed"], scrolling: Scrolling): Promise<void> {
  const { solver, source } = puzzle;
  const description = await describe(puzzle);
  elements.rules.textContent = rulesInWords(description);
  const typed = asked ?? firstPair(description);
  const { pair, problems } = readPair(typed, description);
  for (const end of ENDS) {
    boxes[end].value = typed[end];
    boxes[end].inputMode = description.labels || description.map ? "text" : "numeric";
    if (pair[end] === null) boxes[end].setAttribute("aria-invalid", "true");
  }

  const view = mapControls.show(description);
  if (view) {
    view.showEnds(pair as Pair<Cell | null>);
    view.showTrace(await solver.run("trace", view.ends));
  }
  const { start, target } = pair;
  if (start === null || target === null) {
    showProblems(problems, source, description);
    return bringIntoView(elements.pairMessage, scrolling);
  }
  const distance = await solver.run("distance", { start, target });
  showDistance(description, { start, target }, distance);
  bringIntoView(elements.answer, scrolling);
  await showDetails(solver, description, { start, target }, distance !== null);
}

function whyMissing({ kind, name }: Source): string {
  if (kind === "file") return `This address is for the file “${name}”. Open that file to see its answer.`;
  return `This page has no puzzle called “${name}”. Choose one from the list.`;
}

async function show(scrolling: Scrolling): Promise<void> {
  const { source, typed } = readAddress();
  current?.solver.giveUp();
  current = findPuzzle(source);
  elements.puzzle.replaceChildren(...puzzles.map(({ title }) => new Option(title)));
  elements.puzzle.selectedIndex = current ? puzzles.indexOf(current) : -1;
  for (const element of [elements.tableMessage, elements.pairMessage, elements.suggestions]) {
    element.replaceChildren();
  }
  elements.example.hidden = true;
  elements.working.textContent = "Working…";
  for (const end of ENDS) {
    boxes[end].value = typed?.[end] ?? "";
    boxes[end].removeAttribute("aria-invalid");
  }
  try {
    if (!current) throw new Error(whyMissing(source));
    await showPuzzle(current, typed, scrolling);
  } catch (error) {
    hideResult();
    mapControls.show(null);
    elements.rules.replaceChildren();
    warn(elements.tableMessage, (error as Error).message);
  }
}

/** Goes to another puzzle, with a pair that it holds. */
async function choose(puzzle: Puzzle): Promise<void> {
  latestChoice = puzzle;
  elements.opening.replaceChildren();
  // A link to a file brings its own pair. If the file does not hold that, the person must be told.
  const address = readAddress();
  if (!current && findPuzzle(address.source) === puzzle) return go(address);
  // `show` meets the same error, and shows it.
  const description = await describe(puzzle).catch(() => null);
  if (latestChoice !== puzzle) return;
  go({ source: puzzle.source, typed: description && firstPair(description, typedPair(), current?.description) });
}

async function openFile(file: File): Promise<void> {
  latestChoice = file;
  elements.opening.textContent = `Opening “${file.name}”…`;
  try {
    const puzzle = await readFile(file);
    if (latestChoice !== file) return puzzle.solver.close();
    keepFile(puzzle);
    await choose(puzzle);
  } catch (error) {
    if (latestChoice !== file) return;
    elements.opening.replaceChildren();
    warn(elements.tableMessage, `“${file.name}” was not opened: ${(error as Error).message}.`);
  }
}

function suggestLabels(end: End): void {
  const { labels, held } = current?.description ?? {};
  const found = labels && held ? suggestionsFor(boxes[end].value, labels, held[end]) : [];
  elements.suggestions.replaceChildren(...found.map((label) => new Option(label, label)));
}

elements.form.addEventListener("submit", (event) => {
  event.preventDefault();
  askTypedPair("to the answer");
});
elements.puzzle.addEventListener("change", () => void choose(puzzles[elements.puzzle.selectedIndex]));
elements.file.addEventListener("change", () => {
  const file = elements.file.files?.[0];
  // A picker that still holds a file reports no change when the same name is chosen again.
  elements.file.value = "";
  if (file) void openFile(file);
});
for (const end of ENDS) {
  for (const event of ["focus", "input"]) boxes[end].addEventListener(event, () => suggestLabels(end));
}
addEventListener("popstate", () => void show("to the answer"));
// A link leads to its answer. Without one, a newcomer begins at the top.
void show(location.hash ? "to the answer" : "none");
