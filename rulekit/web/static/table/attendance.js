// Tells the server what this screen has really shown, and gives the looks that it has missed.

/** @import { Event, LooksFrame, UpdateFrame } from "#formats" */
/** @import { Connection } from "./connection.js" */
/** @import { Screen } from "./screen.js" */
import { lookSeconds } from "./peeks.js";

export class Attendance {
  /** @type {Map<Connection, number>} The roll calls that are not answered yet. */
  #calls = new Map();
  /** @type {Set<Connection>} */
  #fetching = new Set();
  #lateUntil = 0;

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /**
   * @param {Connection} line
   * @param {number} call
   */
  called(line, call) {
    this.#calls.set(line, call);
  }

  /**
   * @param {Connection} line That of the seat which is on the screen.
   * @param {Event} event
   */
  told(line, event) {
    if (!document.hidden) line.markSeen([event.index]);
  }

  /**
   * On one device, what is shown to the seat on the screen and to this one is seen by both.
   * @param {Connection} line
   * @param {UpdateFrame} frame
   * @param {number | null} seat
   */
  overheard(line, frame, seat) {
    for (const event of frame.events)
      if (event.kind !== "look" || event.seats.some((each) => each === seat))
        this.told(line, event);
  }

  /** @param {Connection} line It is on the screen, which has told all that has come. */
  async caughtUp(line) {
    if (document.hidden || this.#fetching.has(line) || performance.now() < this.#lateUntil) return;
    if (line.unseen.size) {
      this.#fetching.add(line);
      await line.ask({ type: "looks", round: line.table.round, looks: [...line.unseen] });
      this.#fetching.delete(line);
    }
    const call = this.#calls.get(line);
    if (call === undefined || line.unseen.size || performance.now() < this.#lateUntil) return;
    this.#calls.delete(line);
    line.ask({ type: "present", call });
  }

  /**
   * @param {Connection} line That of the seat which is on the screen.
   * @param {LooksFrame} frame
   */
  showLate(line, { looks, pieces }) {
    if (document.hidden) return;
    line.markSeen(looks);
    if (!pieces.length) return;
    const seconds = lookSeconds(line.table, pieces.length);
    const lifted = pieces.map((each) => ({ ...each, isLate: each.place === "" }));
    // The peek's own timer wakes the page, and must find this time past.
    this.#lateUntil = performance.now() + seconds * 1000 - 50;
    this.screen.peeks.show({ seats: [], pieces: lifted }, seconds);
    this.screen.draw();
  }
}
