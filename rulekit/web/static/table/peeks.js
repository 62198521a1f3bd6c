// What is lifted for a moment. It is kept only here, and only while it is on the screen.

/** @import { LyingPiece } from "#formats" */
/** @import { Scene } from "./scene.js" */
import { html } from "../common/dom.js";
import { drawPiece, pieceName } from "./pieces.js";
import { positionKey } from "./view.js";

/** @typedef {LyingPiece & {isLate?: boolean}} Lifted A late one may no longer lie there. */
/** @typedef {{seats: number[], pieces: Lifted[]}} Peek */

export class Peeks {
  /** @type {Peek[]} */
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
   * @param {Peek} peek
   * @param {number} seconds
   */
  show(peek, seconds) {
    this.#open = [...this.#open.filter((each) => String(each.seats) !== String(peek.seats)), peek];
    setTimeout(() => {
      this.#open = this.#open.filter((each) => each !== peek);
      this.ended?.();
    }, seconds * 1000);
  }

  // Once pieces move, what was lifted is no longer where it was.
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
