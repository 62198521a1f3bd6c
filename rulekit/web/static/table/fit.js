// Picks the size of pieces so that the table fits the screen. During a game pieces never grow, and
// an area keeps the most room that it has needed, so that the table seldom has to shift.

import { byId } from "../common/dom.js";

const SMALLEST = 12;
// Pieces shrink this far before the table is cramped, and then this far before it is crowded.
const STAGES = [
  { name: "cramped", below: 40 },
  { name: "crowded", below: 30 },
];
let unit = 0;
let stage = 0;
let layout = "";
/** @type {Map<string, number>} */
const heights = new Map();

/** @param {string} name */
const area = (name) => /** @type {HTMLElement | null} */ (document.querySelector(name));
const AREAS = ["#dock", "#top > .others", "#top > .middle", "#top > .mine"];

/** @param {number} size */
function fits(size) {
  const top = byId("top");
  top.style.setProperty("--unit", `${size}px`);
  const classes = [layout, ...STAGES.slice(0, stage).map(({ name }) => name)].join(" ");
  if (top.className !== classes) top.className = classes;
  return top.scrollHeight <= top.clientHeight + 1;
}

function reserveRoom() {
  for (const name of AREAS) {
    const height = heights.get(name);
    area(name)?.style.setProperty("min-height", height ? `${height}px` : null);
  }
}

function shrink() {
  while (stage < STAGES.length && !fits(Math.min(unit, STAGES[stage].below))) stage++;
  if (fits(unit)) return;
  let [low, high] = [SMALLEST, unit];
  while (high - low > 0.5) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  unit = low;
  fits(unit);
}

export function fitAfresh() {
  [unit, stage] = [0, 0];
  heights.clear();
}

/** @param {string} classes Those of the table's layout. */
export function fit(classes) {
  layout = classes;
  const top = byId("top");
  reserveRoom();
  unit ||= Math.max(SMALLEST, Math.min(top.clientWidth / 4.2, top.clientHeight / 4.4, 170));
  if (!fits(unit)) {
    heights.clear();
    reserveRoom();
    shrink();
  }
  for (const name of AREAS) heights.set(name, area(name)?.getBoundingClientRect().height ?? 0);
}
