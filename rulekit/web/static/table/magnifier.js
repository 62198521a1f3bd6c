// A board may have too many slots for each to be as large as a finger. A lit one then takes taps
// from a finger's width around it; and where lit ones are crowded, a tap first enlarges them.

/** @import { Point } from "./taps.js" */
import { html } from "../common/dom.js";

const FINGER_PX = 44;
const ENLARGED_PX = 52;
const WINDOW_PX = 5 * ENLARGED_PX + 4;

/** @param {Element} element */
function measured(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, size: Math.min(width, height) };
}

/** @type {(a: Point, b: Point) => number} */
const apart = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

/** @param {Element} inside */
const litAround = (inside) =>
  [...(inside.closest("#top .plan")?.querySelectorAll(".lit") ?? [])].filter(
    (each) => each instanceof HTMLElement,
  );

/**
 * @param {Element} target
 * @param {Point} point
 * @returns {HTMLElement | undefined}
 */
export function nearestLit(target, point) {
  return (target.matches(".unzoom") ? [] : litAround(target))
    .map((thing) => ({ thing, distance: apart(measured(thing), point) }))
    .filter(({ distance }) => distance <= FINGER_PX / 2)
    .sort((a, b) => a.distance - b.distance)[0]?.thing;
}

/** @param {Element} thing */
export function isCrowded(thing) {
  const own = measured(thing);
  return (
    thing.matches(".lit") &&
    own.size < FINGER_PX - 0.5 &&
    litAround(thing).some((other) => other !== thing && apart(measured(other), own) < FINGER_PX - 1)
  );
}

/**
 * A window on a larger copy of the board, with the thing in its middle.
 * @param {Element | null} thing
 */
export function drawMagnifier(thing) {
  const plan = thing?.closest(".plan");
  if (!thing || !plan) return null;
  const [own, whole] = [measured(thing), plan.getBoundingClientRect()];
  const scale = ENLARGED_PX / own.size;
  const copy = /** @type {HTMLElement} */ (plan.cloneNode(true));
  const originals = plan.querySelectorAll("button");
  for (const [at, button] of [...copy.querySelectorAll("button")].entries()) {
    const each = measured(originals[at]);
    const isInSight = (apart(each, own) + each.size / 2) * scale <= WINDOW_PX / 2;
    if (!isInSight) button.inert = true;
    if (!isInSight || each.size * scale < FINGER_PX) button.classList.remove("lit");
    button.dataset.meaning &&= `enlarged ${button.dataset.meaning}`;
    if (!button.dataset.meaning) delete button.dataset.meaning;
  }
  Object.assign(copy.style, {
    width: `${whole.width * scale}px`,
    left: `${WINDOW_PX / 2 - (own.x - whole.x) * scale}px`,
    top: `${WINDOW_PX / 2 - (own.y - whole.y) * scale}px`,
  });
  /** @type {(middle: number, room: number) => string} */
  const edge = (middle, room) =>
    `${Math.max(8, Math.min(middle - WINDOW_PX / 2, room - WINDOW_PX - 8))}px`;
  const style = {
    left: edge(own.x, innerWidth),
    top: edge(own.y, innerHeight),
    width: `${WINDOW_PX}px`,
  };
  return html("div", { class: "lens", style }, copy);
}
