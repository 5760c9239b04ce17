// Turns a mouse, a pen or fingers on the map into taps, drags, pans and zooms.

import type { End } from "../jobs.js";
import type { Point } from "./camera.js";

/** In pixels. A press that strays no farther than this is a tap. */
const TAP_SLACK = { mouse: 3, finger: 9 };
/** In pixels. A press this near to a marker takes hold of it. */
const REACH = { mouse: 16, finger: 26 };
/** Scrolling by so many pixels doubles the zoom. */
const SCROLL_TO_DOUBLE = 300;
const PIXELS_PER_LINE = 30;

export interface Marker {
  end: End;
  at: Point;
}

export interface Actions {
  /** Those that are in view. */
  markers(): Marker[];
  tap(at: Point): void;
  /** `to` is where the middle of the marker would be. */
  drag(end: End, to: Point): void;
  drop(): void;
  pan(by: Point): void;
  zoom(factor: number, fixed: Point): void;
}

/** What has happened since the first finger came down. */
interface Press {
  from: Point;
  slack: number;
  marker: Marker | undefined;
  isTap: boolean;
}

function difference(to: Point, from: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

function apart(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

export function listenForGestures(frame: HTMLElement, actions: Actions): void {
  const pointers = new Map<number, Point>();
  let press: Press | null = null;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function letGoOfMarker(held: Press): void {
    if (held.marker && !held.isTap) actions.drop();
    held.marker = undefined;
  }

  function pinch(from: Point, to: Point, other: Point): void {
    actions.pan({ x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 });
    const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    actions.zoom(Math.max(apart(to, other), 1) / Math.max(apart(from, other), 1), middle);
  }

  function begin(event: PointerEvent): void {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    const from = pointOf(event);
    pointers.set(event.pointerId, from);
    if (press) {
      letGoOfMarker(press);
      press.isTap = false;
      return;
    }
    const tool = event.pointerType === "mouse" ? "mouse" : "finger";
    const inReach = actions.markers().filter(({ at }) => apart(at, from) <= REACH[tool]);
    const [marker] = inReach.sort((one, other) => apart(one.at, from) - apart(other.at, from));
    press = { from, slack: TAP_SLACK[tool], marker, isTap: true };
  }

  function move(event: PointerEvent): void {
    const from = pointers.get(event.pointerId);
    if (!press || !from) return;
    const to = pointOf(event);
    if (press.isTap && apart(to, press.from) <= press.slack) return;
    press.isTap = false;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) pinch(from, to, other);
    else if (press.marker) actions.drag(press.marker.end, difference(to, difference(press.from, press.marker.at)));
    else actions.pan(difference(to, from));
  }

  function finish(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId) || !press || pointers.size > 0) return;
    letGoOfMarker(press);
    if (press.isTap && event.type === "pointerup") actions.tap(press.from);
    press = null;
  }

  function scroll(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    actions.zoom(2 ** (-pixels / SCROLL_TO_DOUBLE), pointOf(event));
  }

  frame.addEventListener("pointerdown", begin);
  frame.addEventListener("pointermove", move);
  frame.addEventListener("pointerup", finish);
  frame.addEventListener("pointercancel", finish);
  frame.addEventListener("wheel", scroll, { passive: false });
}
