// The elements of index.html that the scripts fill in.

function byId<Found extends Element = HTMLElement>(id: string): Found {
  return document.querySelector(`#${id}`) as Found;
}

export const elements = {
  puzzle: byId<HTMLSelectElement>("puzzle"),
  file: byId<HTMLInputElement>("file"),
  tableMessage: byId("table-message"),
  rules: byId("rules"),
  form: byId<HTMLFormElement>("pair"),
  boxes: { start: byId<HTMLInputElement>("start"), target: byId<HTMLInputElement>("target") },
  suggestions: byId<HTMLDataListElement>("suggestions"),
  pairMessage: byId("pair-message"),
  example: byId<HTMLButtonElement>("example"),

  map: byId("map"),
  /** Which end the next tap places. */
  placed: { start: byId<HTMLInputElement>("place-start"), target: byId<HTMLInputElement>("place-target") },
  zoomIn: byId("zoom-in"),
  zoomOut: byId("zoom-out"),
  showAll: byId("show-all"),
  frame: byId("frame"),
  ground: byId<HTMLCanvasElement>("ground"),
  overlay: byId<SVGGElement>("overlay"),
  routeLine: byId<SVGPolylineElement>("route-line"),
  markers: { start: byId("start-marker"), target: byId("target-marker") },
  mapMessage: byId("map-message"),
  scale: byId("scale"),
  nearest: byId("nearest"),
  shadeBar: byId("shade-bar"),
  farthest: byId("farthest"),
  keys: byId("keys"),

  result: byId("result"),
  answer: byId("answer"),
  count: byId("count"),
  caption: byId("caption"),
  legs: byId("legs"),
  more: byId<HTMLButtonElement>("more"),

  /** Signs of work, which show while they have text. */
  opening: byId("opening"),
  working: byId("working"),
};

/** Shows a message and brings it into view. */
export function warn(element: HTMLElement, message: string): void {
  element.textContent = message;
  element.scrollIntoView({ block: "nearest" });
}
