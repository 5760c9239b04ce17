// Paints the walls, the terrain and the shades of the part of a map that is in view.
//
// It works out each pixel from its cell, so the time depends on the screen and not on the map.

import { type MapDescription, WALL } from "../jobs.js";
import type { Camera } from "./camera.js";
import { INK, PATTERNS, PATTERN_SIDE, UNSHADED, currentPalette, mix } from "./palette.js";

/** Cells of at least so many pixels have lines between them. */
const SMALLEST_RULED_CELL = 12;
/** A screen with finer pixels than this would gain little, and take twice as long. */
const HIGHEST_DENSITY = 2;

// The tones in which a colour is painted.
const PLAIN = 0;
const LINE = 1;
const PATTERN = 2;
const TONES = 3;

/** The tone of each pixel of each terrain's square. */
const patternTones = Uint8Array.from({ length: PATTERNS.length * PATTERN_SIDE ** 2 }, (_, index) => {
  const isInked = PATTERNS[Math.floor(index / PATTERN_SIDE ** 2)];
  return isInked(index % PATTERN_SIDE, Math.floor(index / PATTERN_SIDE) % PATTERN_SIDE) ? PATTERN : PLAIN;
});

/** What holds for one column of pixels, or for one row. */
interface Axis {
  /** The first pixel that is on the map, and the one after the last. */
  first: number;
  end: number;
  /** For each pixel, the x or the y of its cell. */
  cell: Int32Array;
  /** `LINE` where a cell begins, and otherwise `PLAIN`. */
  tone: Uint8Array;
  /** The place within a pattern, which moves with the map. */
  phase: Uint8Array;
}

function axis(pixels: number, density: number, corner: number, cellSize: number, cells: number): Axis {
  const alongMap = (pixel: number) => (pixel + 0.5) / density - corner;
  const cell = new Int32Array(pixels).map((_, pixel) => Math.floor(alongMap(pixel) / cellSize));
  const beginsCell = (pixel: number) => cellSize >= SMALLEST_RULED_CELL && pixel > 0 && cell[pixel] !== cell[pixel - 1];
  const first = cell.filter((index) => index < 0).length;
  const end = cell.filter((index) => index < cells).length;
  const tone = new Uint8Array(pixels).map((_, pixel) => (beginsCell(pixel) ? LINE : PLAIN));
  const phase = new Uint8Array(pixels).map((_, pixel) => Math.abs(alongMap(pixel)) % PATTERN_SIDE);
  return { first, end, cell, tone, phase };
}

function asPixel([red, green, blue]: readonly number[]): number {
  return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
}

export class Painter {
  readonly #canvas: HTMLCanvasElement;
  #image = new ImageData(1, 1);

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  paint(map: MapDescription, shades: Uint8Array | null, camera: Camera): void {
    const density = Math.min(Math.ceil(devicePixelRatio), HIGHEST_DENSITY);
    const { width, height, data } = this.#imageOf(camera.frame.width * density, camera.frame.height * density);
    const columns = axis(width, density, camera.corner.x, camera.cellSize, map.width);
    const rows = axis(height, density, camera.corner.y, camera.cellSize, map.height);
    const { wall, ground } = currentPalette();
    const inTones = ground.flatMap((colour) => [colour, mix(colour, wall, INK.line), mix(colour, wall, INK.pattern)]);
    const groundPixels = Uint32Array.from(inTones, asPixel);
    const wallPixel = asPixel(wall);

    const pixels = new Uint32Array(data.buffer).fill(0);
    const { cells } = map;
    for (let y = rows.first; y < rows.end; y++) {
      const firstOfRow = rows.cell[y] * map.width;
      const rowPhase = rows.phase[y];
      const rowTone = rows.tone[y];
      for (let x = columns.first; x < columns.end; x++) {
        const position = firstOfRow + columns.cell[x];
        const terrain = cells[position];
        if (terrain === WALL) {
          pixels[y * width + x] = wallPixel;
          continue;
        }
        const pattern = patternTones[(terrain * PATTERN_SIDE + rowPhase) * PATTERN_SIDE + columns.phase[x]];
        const tone = pattern || rowTone | columns.tone[x];
        pixels[y * width + x] = groundPixels[(shades ? shades[position] : UNSHADED) * TONES + tone];
      }
    }
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }

  /** Gives the canvas and the image this size, unless they have it. */
  #imageOf(exactWidth: number, exactHeight: number): ImageData {
    const width = Math.max(Math.round(exactWidth), 1);
    const height = Math.max(Math.round(exactHeight), 1);
    if (width !== this.#image.width || height !== this.#image.height) {
      Object.assign(this.#canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    return this.#image;
  }
}
