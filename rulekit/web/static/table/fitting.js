// Picks the size of pieces so that the table fits the screen. In play it only shrinks, so nothing jumps.

const SMALLEST = 34;
let unit = null;

export function fit(top, isAfresh = false) {
  if (isAfresh || unit === null) unit = Math.min(top.clientWidth / 4.2, top.clientHeight / 5, 170);
  const isOver = () => top.scrollHeight > top.clientHeight + 1;
  unit = Math.max(unit, SMALLEST);
  top.style.setProperty("--unit", `${unit}px`);
  while (unit > SMALLEST && isOver()) {
    unit = Math.max(SMALLEST, Math.floor(unit * 0.96));
    top.style.setProperty("--unit", `${unit}px`);
  }
}
