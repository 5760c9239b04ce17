// Shows a route as a list with a row for each leg, and a line that runs down beside it.
//
// The line moves sideways with the position. All the text is in the rows and none in the drawing, so
// nothing can overlap, however narrow the page is. Names come from files, and only ever go in as text.

import type { Leg, Span } from "../hideseek.js";
import type { Description, Node } from "./jobs.js";
import { type Move, apply, factorOf, writtenMoves } from "./moves.js";
import { inUnits, moveInWords, nodeInWords, repeated } from "./words.js";

/** Where positions lie across the drawing. */
interface Axis {
  /** From 0 at the left to 1 at the right. */
  across(position: Node): number;
  /** The positions that get a faint line. */
  marks: number[];
  caption: string;
}

function axisFor(moves: Move[], { first, last }: Span): Axis {
  // The numbers of a graph's nodes have no order worth drawing.
  if (moves.length === 0 || first === last) return { across: () => 0.5, marks: [], caption: "" };
  const ends = `from ${first} at the left to ${last} at the right`;
  const factor = Math.min(...moves.map(factorOf).filter((found) => found > 1));
  if (factor === Infinity) {
    return { across: (at) => (Number(at) - first) / (last - first), marks: [], caption: `The line runs ${ends}.` };
  }
  // Zero has no logarithm, so it is drawn as far below 1 as 1 is below 2.
  const level = (position: Node) => Math.log(Number(position) || 0.5);
  const powers = Array.from({ length: 32 }, (_, power) => factor ** power);
  const marks = powers.filter((power) => power >= first && power <= last);
  const aboutMarks = marks.length > 0 ? ` Each faint line is a power\u00a0of\u00a0${factor}.` : "";
  return {
    across: (position) => (level(position) - level(first)) / (level(last) - level(first)),
    marks,
    caption: `The scale is logarithmic, ${ends}.${aboutMarks}`,
  };
}

function shape(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

function cell(className: string, text: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

export class RouteView {
  readonly #list: HTMLElement;
  readonly #moves: Move[];
  readonly #decimals: number;
  readonly #axis: Axis;
  #position: Node;

  /** Empties the list, and puts the start in it. */
  constructor(list: HTMLElement, { rules, decimals }: Description, start: Node, extent: Span) {
    this.#list = list;
    this.#moves = writtenMoves(rules);
    this.#decimals = decimals;
    this.#axis = axisFor(this.#moves, extent);
    this.#position = start;
    list.replaceChildren();
    list.classList.toggle("straight", this.#axis.caption === "");
    this.#addRow("start", [start], "");
  }

  get caption(): string {
    return this.#axis.caption;
  }

  add({ move: name, times, position, cost }: Leg<Node>): void {
    const move = this.#moves.find((written) => written.name === name);
    const visited = [this.#position];
    // A walk may have billions of steps, but a number can be multiplied only a few times.
    if (move && factorOf(move) > 1) {
      while (visited.length < times) visited.push(apply(move, Number(visited.at(-1))));
    }
    const between = visited.length > 1 ? ` (through\u00a0${visited.slice(1).join(", ")})` : "";
    const words = repeated(move ? moveInWords(move) : name && nodeInWords(name), times) + between;
    this.#addRow(words, [...visited, position], `total ${inUnits(cost, this.#decimals)}`);
    this.#position = position;
  }

  /** The row's part of the line goes through `visited`, of which the last is its own position. */
  #addRow(words: string, visited: Node[], cost: string): void {
    const row = document.createElement("li");
    const position = nodeInWords(visited[visited.length - 1]);
    row.append(this.#draw(visited), cell("move", words), cell("position", position), cell("cost", cost));
    this.#list.append(row);
  }

  #draw(visited: Node[]): SVGElement {
    const x = (position: Node) => `${100 * this.#axis.across(position)}%`;
    const y = (index: number) => `${(100 * index) / (visited.length - 1)}%`;
    const drawing = shape("svg", { "aria-hidden": "true" });
    for (const mark of visited.length > 1 ? this.#axis.marks : []) {
      drawing.append(shape("line", { class: "mark", x1: x(mark), x2: x(mark), y1: 0, y2: "100%" }));
    }
    for (let index = 1; index < visited.length; index++) {
      const from = { x1: x(visited[index - 1]), y1: y(index - 1) };
      drawing.append(shape("line", { ...from, x2: x(visited[index]), y2: y(index) }));
      if (index > 1) drawing.append(shape("circle", { cx: from.x1, cy: from.y1, r: 2.5 }));
    }
    drawing.append(shape("circle", { cx: x(visited[visited.length - 1]), cy: "100%", r: 5 }));
    return drawing;
  }
}
