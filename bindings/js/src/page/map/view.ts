// Shows one map with its shades, its route and a marker for each end.
//
// The ground is painted on a canvas. The route is a line in the coordinates of the cells, and the
// markers are buttons, so neither needs the ground to be painted again.

import type { Cell } from "../../hideseek.js";
import { elements } from "../elements.js";
import { type Description, ENDS, type MapDescription, type Pair, type Shading, type Trace } from "../jobs.js";
import { Camera } from "./camera.js";
import type { Marker } from "./gestures.js";
import { showKeys, showScale } from "./legend.js";
import { Painter } from "./paint.js";

const { frame, overlay, routeLine, markers } = elements;
const painter = new Painter(elements.ground);

export class MapView {
  readonly description: Description;
  readonly camera: Camera;
  readonly #map: MapDescription;
  #ends: Pair<Cell | null> = { start: null, target: null };
  #shading: Shading | null = null;
  /** The frame of animation in which the ground will be painted, or 0. */
  #nextPaint = 0;

  constructor(description: Description, map: MapDescription) {
    this.description = description;
    this.#map = map;
    this.camera = new Camera(map);
    frame.style.setProperty("--shape", `${map.width} / ${map.height}`);
    showKeys(description);
    this.showTrace({ distance: null, route: [], shading: null });
    this.resize();
  }

  get ends(): Pair<Cell | null> {
    return this.#ends;
  }

  get markersInView(): Marker[] {
    const all = ENDS.flatMap((end) => (this.#ends[end] ? [{ end, at: this.camera.pointOf(this.#ends[end]) }] : []));
    return all.filter(({ at }) => this.camera.isInFrame(at));
  }

  /** An end that has changed is brought into view. */
  showEnds(ends: Pair<Cell | null>): void {
    const changed = ENDS.find((end) => ends[end] && String(ends[end]) !== String(this.#ends[end]));
    const cell = changed && ends[changed];
    this.#ends = ends;
    if (cell && !this.camera.isInFrame(this.camera.pointOf(cell))) this.moveCamera((camera) => camera.reveal(cell));
    this.#placeMarkers();
  }

  showTrace({ route, shading }: Trace): void {
    routeLine.setAttribute("points", route.join(" "));
    showScale(shading, this.description);
    if (shading?.origin !== this.#shading?.origin) this.#paintSoon();
    this.#shading = shading;
  }

  moveCamera(move: (camera: Camera) => void): void {
    move(this.camera);
    const { corner, cellSize } = this.camera;
    // The middle of a cell is at its whole coordinates.
    const origin = [corner.x + cellSize / 2, corner.y + cellSize / 2];
    overlay.setAttribute("transform", `translate(${origin}) scale(${cellSize})`);
    this.#placeMarkers();
    this.#paintSoon();
  }

  resize(): void {
    const { width, height } = frame.getBoundingClientRect();
    if (width > 0 && height > 0) this.moveCamera((camera) => camera.resize({ width, height }));
  }

  /** For when the colours have changed. */
  repaint(): void {
    showKeys(this.description);
    this.#paintSoon();
  }

  close(): void {
    cancelAnimationFrame(this.#nextPaint);
  }

  #placeMarkers(): void {
    for (const end of ENDS) {
      const cell = this.#ends[end];
      markers[end].hidden = cell === null;
      if (cell === null) continue;
      const { x, y } = this.camera.pointOf(cell);
      markers[end].style.translate = `${x}px ${y}px`;
      markers[end].setAttribute("aria-label", `The ${end}, at ${cell}. The arrow keys move it.`);
    }
  }

  #paintSoon(): void {
    this.#nextPaint ||= requestAnimationFrame(() => {
      this.#nextPaint = 0;
      painter.paint(this.#map, this.#shading?.shades ?? null, this.camera);
    });
  }
}
