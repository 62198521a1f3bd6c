// All movement on the table. With reduced motion, things simply appear in their new places.

/** @import { Drawn } from "../common/dom.js" */
import { html } from "../common/dom.js";

/** @typedef {Element | null | undefined} Found */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Found} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 */
function animate(element, keyframes, duration) {
  return element && !stillness.matches
    ? element.animate(keyframes, { duration, easing: "ease-in-out" })
    : null;
}

/** @param {string} id */
export const findThing = (id) => document.querySelector(`#top [data-thing="${CSS.escape(id)}"]`);

/** @param {string} id */
export const findZone = (id) => document.querySelector(`#top [data-zone="${CSS.escape(id)}"]`);

/** @param {Found} element */
export function boxOf(element) {
  const box = (
    element?.querySelector(".piece, .content .picture, .gap") ?? element
  )?.getBoundingClientRect();
  return box?.width ? box : null;
}

/**
 * Sends `drawn` from a box to an element. A piece that is already drawn there waits for it.
 * @param {Node} drawn
 * @param {DOMRect | null} from
 * @param {Found} target
 * @param {number} duration
 */
export function fly(drawn, from, target, duration) {
  const to = boxOf(target);
  if (!from || !target || !to || stillness.matches) return;
  /** @param {DOMRect} box */
  const size = (box) => Math.min(box.width, box.height * 1.2);
  /** @param {DOMRect} box */
  const middle = (box) => `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
  const ghost = html("div", { class: "flying", style: { width: `${size(to)}px` } }, drawn);
  document.body.append(ghost);
  /** @param {number} scale */
  const scaled = (scale) => `scale(${scale}) translate(-50%, -50%)`;
  const path = [
    { translate: middle(from), transform: scaled(size(from) / size(to)) },
    { translate: middle(to), transform: scaled(1) },
  ];
  animate(ghost, path, duration)?.finished.finally(() => ghost.remove());
  const landing = target.matches(".deep, .zone")
    ? null
    : target.querySelector(".piece, .content .picture");
  animate(landing, { opacity: [0, 0] }, duration);
}

/** @param {Found} element */
export const tumble = (element) =>
  animate(element, { rotate: ["-300deg", "15deg", "0deg"], scale: [0.5, 1.15, 1] }, 500);

/** @param {Found} element */
export const shake = (element) =>
  animate(element, { translate: ["0", "-6px", "6px", "-4px", "0"] }, 300);

/**
 * Called for each element that a redraw has changed, with its earlier `dataset`.
 * @param {Drawn} element
 * @param {DOMStringMap} before
 */
export function markChange(element, before) {
  const { face, value } = element.dataset;
  const isTurned = face && before.face && (face === "?") !== (before.face === "?");
  if (isTurned) animate(element, { scale: ["0 1", "1 1"] }, 200);
  else if (value && value !== before.value) animate(element, { scale: [0.6, 1.15, 1] }, 300);
}
