// Which part of a map is in view.
//
// A *point* is in pixels from the top left of the frame, which is the element that shows the map.

import type { Cell } from "../../hideseek.js";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** In pixels. A finger can easily hit a cell of this size. */
const LARGEST_CELL = 56;
/** In pixels. It leaves room for a marker on a cell at the edge of the map. */
const MARGIN = 12;

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** A map that is shorter than its frame is centred, and a longer one leaves at most the margin at either side. */
function keepInFrame(corner: number, mapLength: number, frameLength: number): number {
  const spare = frameLength - mapLength;
  return spare >= 2 * MARGIN ? spare / 2 : clamp(corner, spare - MARGIN, MARGIN);
}

export class Camera {
  readonly map: Size;
  frame: Size = { width: 1, height: 1 };
  /** The side of a cell, in pixels. */
  cellSize = 0;
  /** The top left of the map, which may be outside the frame. */
  corner: Point = { x: 0, y: 0 };

  constructor(map: Size) {
    this.map = map;
  }

  get centre(): Point {
    return { x: this.frame.width / 2, y: this.frame.height / 2 };
  }

  /** The size of a cell at which the whole map is in view. */
  get #smallestCell(): number {
    const room = (frameLength: number) => Math.max(frameLength - 2 * MARGIN, 1);
    return Math.min(room(this.frame.width) / this.map.width, room(this.frame.height) / this.map.height);
  }

  /** A whole map stays whole, and otherwise the same cell stays in the centre. */
  resize(frame: Size): void {
    const wasWhole = this.cellSize <= this.#smallestCell;
    this.corner.x += (frame.width - this.frame.width) / 2;
    this.corner.y += (frame.height - this.frame.height) / 2;
    this.frame = frame;
    if (wasWhole) this.showAll();
    else this.zoom(1, this.centre);
  }

  showAll(): void {
    this.cellSize = this.#smallestCell;
    this.pan({ x: 0, y: 0 });
  }

  /** What is at `fixed` stays there, as far as the edges of the map allow. */
  zoom(factor: number, fixed: Point): void {
    const cellSize = Math.max(Math.min(this.cellSize * factor, LARGEST_CELL), this.#smallestCell);
    const growth = cellSize / this.cellSize - 1;
    this.cellSize = cellSize;
    this.pan({ x: (this.corner.x - fixed.x) * growth, y: (this.corner.y - fixed.y) * growth });
  }

  pan(by: Point): void {
    this.corner = {
      x: keepInFrame(this.corner.x + by.x, this.map.width * this.cellSize, this.frame.width),
      y: keepInFrame(this.corner.y + by.y, this.map.height * this.cellSize, this.frame.height),
    };
  }

  /** Centres a cell, unless it is in view already. */
  reveal(cell: Cell): void {
    const { x, y } = this.pointOf(cell);
    if (!this.isInFrame({ x, y })) this.pan({ x: this.centre.x - x, y: this.centre.y - y });
  }

  isInFrame({ x, y }: Point): boolean {
    return x >= 0 && x <= this.frame.width && y >= 0 && y <= this.frame.height;
  }

  /** The middle of a cell. */
  pointOf([x, y]: Cell): Point {
    return { x: this.corner.x + (x + 0.5) * this.cellSize, y: this.corner.y + (y + 0.5) * this.cellSize };
  }

  /** It may lie outside the map. */
  cellAt({ x, y }: Point): Cell {
    return [Math.floor((x - this.corner.x) / this.cellSize), Math.floor((y - this.corner.y) / this.cellSize)];
  }

  isOnMap([x, y]: Cell): boolean {
    return x >= 0 && x < this.map.width && y >= 0 && y < this.map.height;
  }
}
