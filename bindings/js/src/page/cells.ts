// Turns a cell of a map into its position, and back.

import type { Cell } from "../hideseek.js";

export function cellAt(position: number, width: number): Cell {
  return [position % width, Math.floor(position / width)];
}

export function positionOf([x, y]: Cell, width: number): number {
  return y * width + x;
}
