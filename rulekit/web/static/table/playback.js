// Shows each update as its events, one after another, and then its position.

/** @import { Event, LookEvent, MovedEvent, Piece, TossEvent, UpdateFrame, View } from "#formats" */
/** @import { Screen } from "./screen.js" */
import { flip, move, movedMark, positionOf, takeValues, toss } from "./in-between.js";
import { boxOf, findThing, findZone, fly, shake, tumble } from "./motion.js";
import { lookSeconds } from "./peeks.js";
import { drawPiece } from "./pieces.js";
import { tell } from "./story.js";
import { faceOf, positionKey } from "./view.js";

const MOST_BEHIND = 3;
const MOST_FLYING = 16;

/**
 * @typedef {object} Step One event on its way to the screen.
 * @property {View} view It is changed to what the event leaves.
 * @property {UpdateFrame} frame
 * @property {number} pause
 * @property {() => void} draw
 */

/** @param {number} seconds */
const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/**
 * What a race is run for can be acted on as soon as it shows. So the position itself is drawn from
 * the last event that changes the table, and all the while if the race was already on.
 * @param {UpdateFrame} frame
 * @param {number | undefined} shownAt
 */
function liveIndex({ view, legal, events, at }, shownAt) {
  if (view.question?.manner !== "race" || !legal.length) return Infinity;
  if (at === shownAt) return 0;
  return events.findLastIndex(({ kind }) => ["moved", "flip", "roll", "toss"].includes(kind));
}

export class Playback {
  /** @type {UpdateFrame[]} */
  #queue = [];
  /** @type {symbol | null} */
  #run = null;

  /**
   * @param {Screen} screen
   * @param {() => void} settled Called whenever the screen has caught up with the server.
   * @param {(event: Event) => void} told Called as each event comes on the screen.
   */
  constructor(screen, settled, told) {
    this.told = told;
    this.screen = screen;
    this.settled = settled;
  }

  get isBusy() {
    return this.#run !== null;
  }

  stop() {
    [this.#queue, this.#run] = [[], null];
  }

  /** @param {UpdateFrame} frame */
  async add(frame) {
    this.#queue.push(frame);
    if (this.#run) return;
    const run = Symbol();
    this.#run = run;
    try {
      while (this.#run === run) {
        const next = this.#queue.shift();
        if (!next) break;
        await this.#play(next, run);
      }
    } finally {
      if (this.#run === run) this.#run = null;
    }
    this.settled();
  }

  /**
   * @param {UpdateFrame} frame
   * @param {symbol} run
   */
  async #play(frame, run) {
    const { screen } = this;
    const before = screen.scene.view;
    const isHurried = () => document.hidden || this.#queue.length >= MOST_BEHIND;
    const view = { ...structuredClone(before), to_move: [] };
    const lastRoll = frame.events.findLast((event) => event.kind === "roll");
    const scores = screen.shown?.scores ?? [];
    const liveFrom = liveIndex(frame, screen.shown?.at);
    let acting = before.to_move[0];
    for (const [at, event] of frame.events.entries()) {
      if ("seat" in event) acting = event.seat;
      tell(screen.scene, event);
      const pause = isHurried() && event.kind !== "look" ? 0 : frame.pauses[at];
      const between = { view, scores, gains: {}, legal: [], choices: [], up: null, acting };
      const draw = () => {
        if (pause > 0) screen.show(at >= liveFrom ? frame : between);
      };
      this.#apply(event, { view, frame, pause, draw });
      this.told(event);
      if (pause > 0 && at < liveFrom) await sleep(pause);
      if (this.#run !== run) return;
      if (event === lastRoll) takeValues(view, frame.view);
    }
    const mark = movedMark(before, frame.view);
    const from = mark && boxOf(findThing(mark.from));
    screen.show(frame);
    const target = mark && findThing(mark.to);
    const drawn = target?.querySelector(".content .picture");
    if (drawn) fly(drawn.cloneNode(true), from, target, 300);
  }

  /**
   * @param {Event} event
   * @param {Step} step
   */
  #apply(event, step) {
    const { peeks } = this.screen;
    const { view, frame, pause, draw } = step;
    if (["moved", "shuffle", "toss"].includes(event.kind)) peeks.sweep();
    if (event.kind === "moved") return this.#move(event, step);
    // A look that nobody is there to see is given later.
    if (event.kind === "look" && !document.hidden)
      peeks.show(event, pause || this.#lookSeconds(event, frame));
    if (event.kind === "flip") for (const each of event.pieces) flip(view, each, event.face_up);
    if (event.kind === "roll") view.dice[event.die] = event.face;
    if (event.kind === "toss") toss(view, event, frame.view);
    draw();
    if (event.kind === "roll") tumble(findThing(`die:${event.die}`)?.firstElementChild);
    if (event.kind === "shuffle") shake(findZone(event.place)?.querySelector(".piece"));
    if (event.kind === "toss") tumbleTossed(event);
  }

  /**
   * @param {LookEvent} event
   * @param {UpdateFrame} frame
   */
  #lookSeconds(event, frame) {
    const { table } = this.screen.scene;
    const made = frame.events.find((each) => each.kind === "move");
    const busy = (made && table.game.actions[made.action]?.seconds) || Infinity;
    return lookSeconds(table, event.pieces.length, Math.min(busy + 0.4, table.look_seconds));
  }

  /**
   * @param {MovedEvent} event
   * @param {Step} step
   */
  #move(event, { view, pause, draw }) {
    /** @type {(place: string, piece: Piece) => Element | null} */
    const find = (place, piece) =>
      findThing(positionKey(place, positionOf(view, place, piece))) ??
      findThing(place) ??
      findZone(place);
    const sources = event.pieces.map(({ piece, from }) => boxOf(find(from, piece)));
    const positions = event.pieces.map((each) => {
      move(view, each);
      return positionOf(view, each.to, each.piece);
    });
    draw();
    if (pause < 0.05) return;
    for (const [at, { piece, to }] of event.pieces.slice(0, MOST_FLYING).entries()) {
      const target = findThing(positionKey(to, positions[at])) ?? find(to, piece);
      fly(drawPiece(this.screen.scene, piece), sources[at], target, Math.min(pause, 0.42) * 1000);
    }
  }
}

/** @param {TossEvent} event */
function tumbleTossed(event) {
  for (const { piece, place } of event.pieces) {
    const dice = [...((findZone(place) ?? findThing(place))?.querySelectorAll(".piece") ?? [])];
    tumble(
      dice.findLast(
        (die) => die.getAttribute("data-face") === faceOf(piece) && !die.getAnimations().length,
      ),
    );
  }
}
