// Says what the colours and the patterns of a map mean.

import { elements } from "../elements.js";
import { type Description, NO_ROUTE, SHADES, type Shading } from "../jobs.js";
import { costsInWords, inUnits } from "../words.js";
import { INK, PATTERNS, PATTERN_SIDE, UNSHADED, currentPalette, inCss, mix } from "./palette.js";

const SWATCH_SIDE = 2 * PATTERN_SIDE;

function key(words: string, colour: string, terrain = 0): HTMLElement {
  const swatch = Object.assign(document.createElement("canvas"), { width: SWATCH_SIDE, height: SWATCH_SIDE });
  swatch.style.background = colour;
  const context = swatch.getContext("2d") as CanvasRenderingContext2D;
  const { ground, wall } = currentPalette();
  context.fillStyle = inCss(mix(ground[UNSHADED], wall, INK.pattern));
  for (let y = 0; y < SWATCH_SIDE; y++) {
    for (let x = 0; x < SWATCH_SIDE; x++) {
      if (PATTERNS[terrain](x % PATTERN_SIDE, y % PATTERN_SIDE)) context.fillRect(x, y, 1, 1);
    }
  }
  const item = document.createElement("li");
  item.append(swatch, words);
  return item;
}

/** The part of the legend that is the same for every pair. */
export function showKeys({ map, decimals }: Description): void {
  const { ground, wall } = currentPalette();
  const terrains = map && map.terrains.length > 1 ? map.terrains : [];
  elements.keys.replaceChildren(
    key("wall", inCss(wall)),
    key("no route", inCss(ground[NO_ROUTE])),
    ...terrains.map((costs, index) => key(`costs ${costsInWords(costs, decimals)}`, inCss(ground[UNSHADED]), index)),
  );
  const edge = (shade: number) => `${(100 * shade) / SHADES}%`;
  const bands = ground.slice(0, SHADES).map((colour, shade) => `${inCss(colour)} ${edge(shade)} ${edge(shade + 1)}`);
  elements.shadeBar.style.background = `linear-gradient(to right, ${bands.join(", ")})`;
}

export function showScale(shading: Shading | null, { decimals }: Description): void {
  // The scale keeps its room, so that the map does not change its size.
  elements.scale.style.visibility = shading ? "" : "hidden";
  if (!shading) return;
  elements.nearest.textContent = `${shading.end === "start" ? "From the start" : "To the target"}: 0`;
  elements.farthest.textContent = inUnits(shading.farthest, decimals);
}
