// Picks the size of pieces so that the table fits the screen. It shrinks at once but grows
// only after a while, so that things don't jump about under a finger.

const SMALLEST = 20;
const GROWTH = 1.12;
const ROOMY_MOVES = 10;
let unit = 0;
let roomyMoves = 0;

/**
 * @param {HTMLElement} top
 * @param {number} size
 */
function fits(top, size) {
  top.style.setProperty("--unit", `${size}px`);
  return top.scrollHeight <= top.clientHeight + 1;
}

/** @param {HTMLElement} top */
export function fit(top, { isAfresh = false, isNewMove = false } = {}) {
  const largest = Math.max(SMALLEST, Math.min(top.clientWidth / 4.2, top.clientHeight / 5, 170));
  if (isNewMove && unit * GROWTH < largest)
    roomyMoves = fits(top, unit * GROWTH) ? roomyMoves + 1 : 0;
  if (isAfresh || !unit || roomyMoves >= ROOMY_MOVES) [unit, roomyMoves] = [largest, 0];
  if (fits(top, unit)) return;
  let [low, high] = [SMALLEST, unit];
  while (high - low > 1) {
    const middle = (low + high) / 2;
    if (fits(top, middle)) low = middle;
    else high = middle;
  }
  unit = low;
  fits(top, unit);
}
