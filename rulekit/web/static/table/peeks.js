// What is lifted for a moment. It is kept only here, and only while it is on the screen.

/** @import { Introduction, LyingPiece } from "#formats" */
/** @import { Scene } from "./scene.js" */
import { html } from "../common/dom.js";
import { drawPiece, pieceName } from "./pieces.js";
import { positionKey } from "./view.js";

/** @typedef {LyingPiece & {isLate?: boolean}} Lifted A late one may no longer lie there. */
/** @typedef {{seats: number[], pieces: Lifted[]}} Peek */

const SECONDS_PER_PIECE = 0.7;
const LONGEST_SECONDS = 7;
const NEARLY_OVER_MS = 300;

/**
 * As long as the server pauses for a look that is swept away, so that all get the same time.
 * @param {Introduction} table
 * @param {number} pieces
 */
export function lookSeconds({ look_seconds: usual, speed }, pieces, least = usual) {
  const seconds = Math.max(least, Math.min(pieces * SECONDS_PER_PIECE, LONGEST_SECONDS));
  return Math.max(least, seconds / speed);
}

export class Peeks {
  /** @type {(Peek & {end: number})[]} */
  #open = [];

  /** @param {() => void} [ended] */
  constructor(ended) {
    this.ended = ended;
  }

  // Whether this screen is being shown something.
  get isShowing() {
    return this.#seen().length > 0;
  }

  /** @param {string} key */
  get(key) {
    return this.#open
      .flatMap((peek) => peek.pieces)
      .find(({ place, position }) => key === positionKey(place, position))?.piece;
  }

  /**
   * A player lifts one thing at a time, so a peek ends that player's last one.
   * @param {Peek} lifted
   * @param {number} seconds
   */
  show({ seats, pieces }, seconds) {
    const peek = { seats, pieces, end: performance.now() + seconds * 1000 };
    this.#open = [...this.#open.filter((each) => String(each.seats) !== String(peek.seats)), peek];
    const close = () => {
      this.#open = this.#open.filter((each) => each !== peek);
      this.ended?.();
    };
    // The time starts after the drawing, which on a slow phone would use up some of it.
    setTimeout(() => setTimeout(close, seconds * 1000));
  }

  // Once pieces move, what was lifted may not be where it was. It goes on being shown, close up.
  sweep() {
    this.#open = this.#open.filter(({ end }) => end > performance.now() + NEARLY_OVER_MS);
    for (const peek of this.#open)
      peek.pieces = peek.pieces.map((each) => ({ ...each, place: "", isLate: true }));
  }

  clear() {
    this.#open = [];
  }

  /**
   * Shows close up what is too small or too deep in a pile to make out, and names it for a
   * screen reader.
   * @param {Scene} scene
   */
  draw(scene) {
    const seen = this.#seen();
    const far = seen.filter(({ place, isLate }) => {
      const owner = scene.zoneOfSlot.get(place)?.owner;
      return isLate || (owner !== null && owner !== scene.seat);
    });
    const names = seen.map(({ piece }) => pieceName(scene, piece)).join(", ");
    return [
      html("span", { class: "unseen" }, names && `You see: ${names}`),
      far.length > 0 &&
        html(
          "div",
          { class: ["close-up", far.length > 1 && "several"] },
          far.map(({ piece }) => drawPiece(scene, piece)),
        ),
    ];
  }

  #seen() {
    return this.#open.flatMap((peek) => peek.pieces).filter(({ piece }) => !piece.hidden);
  }
}
