// Lets a person choose the ends on the map and move about it, by pointer or by keyboard.

import type { Cell } from "../../hideseek.js";
import { elements } from "../elements.js";
import { type Description, ENDS, type End } from "../jobs.js";
import { whyNotCell } from "../typed.js";
import type { Point } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { darkScheme } from "./palette.js";
import { MapView } from "./view.js";

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOM_KEYS: Record<string, number | undefined> = { "+": 2, "=": 2, "-": 0.5 };
/** An arrow key pans by this share of the frame. */
const PAN_SHARE = 0.2;

/** What the rest of the page does when the ends change. */
export interface Listener {
  /** An end is on its way, and the view has it at its new cell. */
  moved(view: MapView, end: End): void;
  /** The ends have come to rest. */
  settled(): void;
}

const { frame, markers, placed, mapMessage } = elements;

export class MapControls {
  readonly #listener: Listener;
  #view: MapView | null = null;
  #isUnsettled = false;

  constructor(listener: Listener) {
    this.#listener = listener;
    listenForGestures(frame, {
      markers: () => this.#view?.markersInView ?? [],
      tap: (at) => this.#tap(at),
      drag: (end, to) => this.#drag(end, to),
      drop: () => this.#settle(),
      pan: (by) => this.#view?.moveCamera((camera) => camera.pan(by)),
      zoom: (factor, fixed) => this.#view?.moveCamera((camera) => camera.zoom(factor, fixed)),
    });
    frame.addEventListener("keydown", (event) => this.#pressKey(event));
    for (const event of ["keyup", "focusout"]) frame.addEventListener(event, () => this.#settle());
    for (const end of ENDS) markers[end].addEventListener("focus", () => this.#reveal(end));
    elements.zoomIn.addEventListener("click", () => this.#zoom(2));
    elements.zoomOut.addEventListener("click", () => this.#zoom(0.5));
    elements.showAll.addEventListener("click", () => this.#view?.moveCamera((camera) => camera.showAll()));
    new ResizeObserver(() => this.#view?.resize()).observe(frame);
    darkScheme.addEventListener("change", () => this.#view?.repaint());
  }

  /** Shows the map of a table, if it has one. A map that is shown already keeps its zoom. */
  show(description: Description | null): MapView | null {
    mapMessage.replaceChildren();
    if (description === this.#view?.description) return this.#view;
    this.#view?.close();
    elements.map.hidden = !description?.map;
    document.body.classList.toggle("with-map", !elements.map.hidden);
    this.#view = description?.map ? new MapView(description, description.map) : null;
    placed.start.checked = true;
    return this.#view;
  }

  #tap(at: Point): void {
    if (!this.#view) return;
    const cell = this.#view.camera.cellAt(at);
    if (!this.#view.camera.isOnMap(cell)) return;
    const end = placed.start.checked ? "start" : "target";
    const problem = whyNotCell(end, cell, this.#view.description);
    mapMessage.textContent = problem;
    if (problem) return;
    placed[end === "start" ? "target" : "start"].checked = true;
    this.#move(this.#view, end, cell);
    this.#settle();
  }

  /** A marker that is dragged over a wall waits at the last open cell. */
  #drag(end: End, to: Point): void {
    if (!this.#view?.camera.isInFrame(to)) return;
    const cell = this.#view.camera.cellAt(to);
    if (!whyNotCell(end, cell, this.#view.description)) this.#move(this.#view, end, cell);
  }

  /** A marker jumps over walls, or it could not be taken into a closed room. */
  #step(view: MapView, end: End, by: Point): void {
    let cell = view.ends[end];
    while (cell && view.camera.isOnMap(cell)) {
      cell = [cell[0] + by.x, cell[1] + by.y];
      if (!whyNotCell(end, cell, view.description)) return this.#move(view, end, cell);
    }
  }

  #move(view: MapView, end: End, cell: Cell): void {
    if (String(cell) === String(view.ends[end])) return;
    mapMessage.replaceChildren();
    view.showEnds({ ...view.ends, [end]: cell });
    this.#isUnsettled = true;
    this.#listener.moved(view, end);
  }

  #settle(): void {
    if (!this.#isUnsettled) return;
    this.#isUnsettled = false;
    this.#listener.settled();
  }

  #reveal(end: End): void {
    const cell = this.#view?.ends[end];
    if (cell) this.#view?.moveCamera((camera) => camera.reveal(cell));
  }

  #zoom(factor: number): void {
    this.#view?.moveCamera((camera) => camera.zoom(factor, camera.centre));
  }

  #pressKey(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const factor = ZOOM_KEYS[event.key];
    // With these keys held, the browser itself zooms or goes back.
    if (!this.#view || event.ctrlKey || event.metaKey || event.altKey || !(arrow || factor)) return;
    event.preventDefault();
    if (factor) this.#zoom(factor);
    if (!arrow) return;
    const end = ENDS.find((end) => markers[end] === event.target);
    if (end) return this.#step(this.#view, end, arrow);
    const { width, height } = this.#view.camera.frame;
    this.#view.moveCamera((camera) => camera.pan({ x: -arrow.x * width * PAN_SHARE, y: -arrow.y * height * PAN_SHARE }));
  }
}
