// The colours of a map, and the patterns of its terrain.
//
// Colour shows the distance and a pattern the terrain, so that both can be read at once.

import { NO_ROUTE, SHADES } from "../jobs.js";

type Colour = readonly [red: number, green: number, blue: number];

export interface Palette {
  wall: Colour;
  /** A colour for each shade, then one for `NO_ROUTE`, and then one for `UNSHADED`. */
  ground: Colour[];
}

/** The shade of every cell until there is a start. */
export const UNSHADED = NO_ROUTE + 1;
/** Each pattern repeats after so many pixels. */
export const PATTERN_SIDE = 8;
/** How far a pattern, and a line between cells, are mixed towards the colour of a wall. */
export const INK = { pattern: 0.6, line: 0.12 };

/** Whether a pixel of each terrain is inked. The first terrain is plain, and the others get denser. */
export const PATTERNS: ((x: number, y: number) => boolean)[] = [
  () => false,
  (x, y) => x % 4 < 2 && y % 4 < 2 && x >> 2 === y >> 2,
  (x, y) => (x + y) % 4 === 0,
  (x, y) => x % 4 === 0 || y % 4 === 0,
  (x, y) => (x >> 1) % 2 === (y >> 1) % 2,
];

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export function mix(from: Colour, to: Colour, share: number): Colour {
  const channel = (index: number) => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}

export function inCss(colour: Colour): string {
  return `rgb(${colour.join(" ")})`;
}

/** The shades darken steadily, so that they can be read without telling hues apart. */
function ramp(near: Colour, middle: Colour, far: Colour): Colour[] {
  return Array.from({ length: SHADES }, (_, shade) => {
    const halves = (2 * shade) / (SHADES - 1);
    return halves < 1 ? mix(near, middle, halves) : mix(middle, far, halves - 1);
  });
}

const LIGHT: Palette = {
  wall: [38, 44, 53],
  ground: [...ramp([255, 244, 176], [112, 205, 178], [104, 128, 224]), [190, 190, 190], [236, 238, 241]],
};

const DARK: Palette = {
  wall: [6, 7, 9],
  ground: [...ramp([226, 212, 122], [62, 166, 146], [84, 98, 200]), [104, 104, 104], [150, 156, 165]],
};

export function currentPalette(): Palette {
  return darkScheme.matches ? DARK : LIGHT;
}
