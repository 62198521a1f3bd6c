// Lets through only the taps that were meant for what they hit.
//
// After each drawing, every lit control is noted with its meaning and its place. A tap is dropped
// if it echoes the tap before it, or if its control is so new that the player can't have seen it.
// A lit control that a drawing has moved is put out until it has stood still for as long.

import { isDrawn } from "../common/dom.js";

const ECHO_MS = 600;
const DRUMMING_MS = 2000;
const SEEING_MS = 350;
const SAME_SPOT_PX = 20;
const NEARBY_PX = 40;
const STILL_PX = 3;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{since: number, readyAt: number, litAt: number, box: number[]}} Noted */

/** @type {Map<string, Noted>} */
let noted = new Map();
let moment = { seat: "", isRace: false };
/** @type {Point & {time: number, lastEcho: number, name?: string}} The last tap let through. */
let last = { x: 0, y: 0, time: -Infinity, lastEcho: -Infinity };
let press = { time: 0, isFinger: false };
let isInTap = false;
let relighting = 0;

/** @param {HTMLElement} control */
const meaningOf = (control) => `${moment.seat} ${control.dataset.meaning ?? control.textContent}`;

/** @param {Element} control */
function boxOf(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x, y + (control.closest("#top, #dock, #tray")?.scrollTop ?? 0), width, height];
}

/**
 * Call it whenever controls may have changed. `relight` draws them again.
 * @param {{seat?: number | null, isRace?: boolean, relight?: () => void}} [drawn]
 */
export function noteControls(drawn) {
  if (drawn) moment = { seat: String(drawn.seat), isRace: drawn.isRace ?? false };
  const [before, now, relight] = [noted, performance.now(), drawn?.relight];
  noted = new Map();
  const lit = [...document.querySelectorAll("button.lit")].filter((c) => c instanceof HTMLElement);
  const boxes = lit.map(boxOf);
  for (const [at, control] of lit.entries()) {
    const [meaning, box] = [meaningOf(control), boxes[at]];
    // What a player's own tap lights is expected, and in a race nothing that is shown may be dead.
    const wait = isInTap || moment.isRace ? 0 : Number(control.dataset.wait ?? SEEING_MS);
    const old = before.get(meaning) ?? { since: now, readyAt: now + wait, litAt: 0, box };
    const hasMoved = relight && old.box.some((edge, at) => Math.abs(edge - box[at]) > STILL_PX);
    const until = now + SEEING_MS;
    const entry = hasMoved ? { since: now, readyAt: until, litAt: until, box } : old;
    noted.set(meaning, { ...entry, box });
    if (!relight || entry.litAt <= now) continue;
    control.classList.replace("lit", "shifted");
    clearTimeout(relighting);
    relighting = window.setTimeout(relight, entry.litAt - now + 1);
  }
}

// Whether the tap that is being handled came from a finger, which is less exact than a mouse.
export const isByFinger = () => press.isFinger;

/**
 * @param {HTMLElement | null} control
 * @param {Point} point
 * @param {number} time
 */
function isMeant(control, point, time) {
  const entry = control ? noted.get(meaningOf(control)) : undefined;
  const distance = Math.hypot(point.x - last.x, point.y - last.y);
  const isNew = entry !== undefined && entry.since >= last.time;
  const isSame = control !== null && last.name === nameOf(control);
  const isClose = isSame || distance <= (isNew ? NEARBY_PX : SAME_SPOT_PX);
  // A finger that goes on drumming has not seen that another control is now under it.
  const isDrumming = isNew && !isSame && !moment.isRace && time - last.time < DRUMMING_MS;
  if (isClose && time - (isDrumming ? last.lastEcho : last.time) < ECHO_MS) {
    last.lastEcho = time;
    return false;
  }
  return entry === undefined || time >= entry.readyAt;
}

/** @param {HTMLElement} control */
const nameOf = ({ dataset }) =>
  `${moment.seat} ${dataset.thing} ${dataset.button} ${dataset.meaning}`;

/**
 * Dropped taps reach no listener of the page.
 * @param {(target: Element, point: Point) => HTMLElement | null} aim Finds what a tap is for.
 * @param {(control: HTMLElement | null, target: Element) => void} take
 */
export function listenForTaps(aim, take) {
  /** @param {PointerEvent} event */
  const pressed = ({ pointerType }) => {
    press = { time: performance.now(), isFinger: pointerType !== "mouse" };
  };
  /** @param {MouseEvent} event */
  const clicked = (event) => {
    const { target } = event;
    if (!isDrawn(target)) return;
    const isKey = event.detail === 0;
    if (isKey) press = { time: performance.now(), isFinger: false };
    const { x, y, width, height } = target.getBoundingClientRect();
    const point = isKey ? { x: x + width / 2, y: y + height / 2 } : { x: event.x, y: event.y };
    const control = aim(target, point);
    // A label passes its click on to its field, which is no second tap.
    if (target.closest("label, input")) return;
    if (!isMeant(control, point, press.time)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const counts = control?.matches(moment.isRace ? ".lit, .picked" : "*") ?? true;
    const name = control?.dataset.meaning === undefined ? undefined : nameOf(control);
    if (counts) last = { ...point, time: press.time, lastEcho: press.time, name };
    isInTap = true;
    try {
      take(control, target);
    } finally {
      isInTap = false;
    }
  };
  document.addEventListener("pointerdown", pressed, true);
  document.addEventListener("click", clicked, true);
}
