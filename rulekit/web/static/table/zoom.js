// Two fingers zoom a large board, and one then moves it. So does a wheel, with Ctrl held to zoom.

/** @import { Child } from "../common/dom.js" */
import { html } from "../common/dom.js";
import { noteControls } from "./taps.js";

const MOST_SCALE = 6;
const LEAST_SCALE = 1.05;
const TREMBLE_PX = 10;

/** @typedef {{scale: number, x: number, y: number}} Zoom Its corner, in widths of the window. */
/** @typedef {{x: number, y: number, spread: number}} Grip */

/** @type {Zoom} */
const WHOLE = { scale: 1, x: 0, y: 0 };
/** @type {Map<string, Zoom>} By seat too: where one player has looked may be a secret. */
const zooms = new Map();

/** @param {Zoom} zoom */
const styleOf = ({ scale, x, y }) => ({
  left: `${100 * x}%`,
  top: `${100 * y}%`,
  width: `${100 * scale}%`,
  height: `${100 * scale}%`,
});

/**
 * The insides of a plan that can be zoomed.
 * @param {string} id
 * @param {Child} children
 */
export function zoomable(id, children) {
  const zoom = zooms.get(id) ?? WHOLE;
  const classes = ["surface", zoom.scale > 1 && "zoomed"];
  const back = { type: "button", class: "unzoom", "aria-label": "Show the whole board" };
  return [
    html("div", { class: classes, style: styleOf(zoom), "data-zoom": id }, children),
    html("button", back, "−"),
  ];
}

/** @type {(target: EventTarget | null) => HTMLElement | null | undefined} */
const surfaceAt = (target) =>
  target instanceof Element
    ? target.closest("#top .plan")?.querySelector(":scope > .surface")
    : null;

/**
 * @param {HTMLElement} surface
 * @param {Zoom} zoom
 */
function show(surface, zoom) {
  zooms.set(surface.dataset.zoom ?? "", zoom);
  Object.assign(surface.style, styleOf(zoom));
  surface.classList.toggle("zoomed", zoom.scale > 1);
}

/**
 * What was under one grip comes to lie under the other.
 * @param {HTMLElement} surface
 * @param {Grip} from
 * @param {Grip} to
 */
function drag(surface, from, to) {
  const old = zooms.get(surface.dataset.zoom ?? "") ?? WHOLE;
  const box = (surface.parentElement ?? surface).getBoundingClientRect();
  const scale = Math.min(Math.max((old.scale * to.spread) / from.spread, 1), MOST_SCALE);
  /** @type {(axis: "x" | "y", length: number) => number} */
  const corner = (axis, length) => {
    const held = ((from[axis] - box[axis]) / length - old[axis]) / old.scale;
    return Math.min(Math.max((to[axis] - box[axis]) / length - held * scale, 1 - scale), 0);
  };
  show(surface, { scale, x: corner("x", box.width), y: corner("y", box.height) });
}

/** @param {TouchList} touches */
function gripOf(touches) {
  const [a, b] = [touches[0], touches[1] ?? touches[0]];
  const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  return { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, spread };
}

/** @param {HTMLElement} table */
export function listenForZooming(table) {
  /** @type {{surface: HTMLElement, grip: Grip, hasMoved: boolean} | null} */
  let held = null;
  /** @param {TouchEvent} event */
  const regrip = (event) => {
    const { touches } = event;
    const surface = held?.surface ?? surfaceAt(event.target);
    const hasMoved = Boolean(held?.hasMoved) || touches.length > 1;
    held = surface && touches.length ? { surface, grip: gripOf(touches), hasMoved } : null;
    if (held || !surface || !hasMoved) return;
    // A finger that has moved the board makes no move in the game.
    if (event.cancelable) event.preventDefault();
    if ((zooms.get(surface.dataset.zoom ?? "") ?? WHOLE).scale < LEAST_SCALE) show(surface, WHOLE);
    noteControls();
  };
  /** @param {TouchEvent} event */
  const moved = (event) => {
    if (!held || !(event.touches.length > 1 || held.surface.matches(".zoomed"))) return;
    const grip = gripOf(event.touches);
    if (!held.hasMoved && Math.hypot(grip.x - held.grip.x, grip.y - held.grip.y) < TREMBLE_PX)
      return;
    if (event.cancelable) event.preventDefault();
    drag(held.surface, held.grip, grip);
    held = { ...held, grip, hasMoved: true };
  };
  /** @param {WheelEvent} event */
  const wheeled = (event) => {
    const surface = surfaceAt(event.target);
    if (!surface || !(event.ctrlKey || surface.matches(".zoomed"))) return;
    event.preventDefault();
    const { x, y, deltaX, deltaY } = event;
    const to = event.ctrlKey
      ? { x, y, spread: Math.exp(-Math.max(-40, Math.min(deltaY, 40)) / 100) }
      : { x: x - deltaX, y: y - deltaY, spread: 1 };
    drag(surface, { x, y, spread: 1 }, to);
    noteControls();
  };
  table.addEventListener("touchstart", regrip, { passive: true });
  table.addEventListener("touchend", regrip);
  table.addEventListener("touchcancel", regrip);
  table.addEventListener("touchmove", moved, { passive: false });
  table.addEventListener("wheel", wheeled, { passive: false });
  table.addEventListener("click", ({ target }) => {
    const surface = surfaceAt(target);
    if (!surface || !(target instanceof Element && target.matches(".unzoom"))) return;
    show(surface, WHOLE);
    noteControls();
  });
}
