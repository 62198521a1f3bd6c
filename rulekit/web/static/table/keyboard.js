// Tab goes through what can be chosen. The arrow keys lead to the nearest thing of any kind.

import { isDrawn } from "../common/dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** @param {KeyboardEvent} event */
export function moveFocus(event) {
  const [dx, dy] = DIRECTIONS[event.key] ?? [];
  if (dx === undefined || dy === undefined || document.querySelector("dialog[open]")) return;
  const all = [...document.querySelectorAll("button.thing, button.action")];
  const focused = document.activeElement;
  let next = document.querySelector("button.lit") ?? all[0];
  if (focused && all.includes(focused)) {
    const [x, y] = middle(focused);
    /** @param {Element} element */
    const distance = (element) => {
      const [toX, toY] = middle(element);
      const [along, aside] = [
        (toX - x) * dx + (toY - y) * dy,
        Math.abs((toX - x) * dy + (toY - y) * dx),
      ];
      return along > 4 ? along + 3 * aside : Infinity;
    };
    [next] = all
      .filter((each) => distance(each) < Infinity)
      .sort((a, b) => distance(a) - distance(b));
  } else if (focused !== document.body) return;
  if (isDrawn(next)) next.focus();
  event.preventDefault();
}
