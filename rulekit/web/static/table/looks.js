// What is lifted for a moment. It is kept only here, and only while it is on the screen.

import { html } from "../common/dom.js";
import { drawPiece, pieceName } from "./pieces.js";
import { positionKey } from "./scene.js";

export class Looks {
  #open = [];

  constructor(changed) {
    this.changed = changed;
  }

  // Whether this screen is being shown something.
  get isShowing() {
    return this.#seen().length > 0;
  }

  get(key) {
    const isAt = ({ place, position }) =>
      key === (position === null ? place : positionKey(place, position));
    return this.#open.flatMap((look) => look.pieces).find(isAt)?.piece;
  }

  // A player lifts one thing at a time, so a look ends that player's last one.
  show(event, seconds) {
    this.#open = [
      ...this.#open.filter((look) => String(look.seats) !== String(event.seats)),
      event,
    ];
    setTimeout(() => {
      this.#open = this.#open.filter((look) => look !== event);
      this.changed();
    }, seconds * 1000);
  }

  // Once pieces move, what was lifted is no longer where it was.
  clear() {
    this.#open = [];
  }

  // Shows close up what is too small or too deep in a pile to make out, and names it for a screen reader.
  draw(scene) {
    const seen = this.#seen();
    const isNear = ({ place, isLate }) =>
      !isLate && [null, scene.seat].includes(scene.zoneOfSlot.get(place)?.owner);
    const far = seen.filter((each) => !isNear(each));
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
    return this.#open.flatMap((look) => look.pieces).filter(({ piece }) => !piece.hidden);
  }
}
