// Shows each update as its events, one after another, and then its position.

import { boxOf, findThing, findZone, fly, shake, tumble } from "./motion.js";
import { drawPiece } from "./pieces.js";
import { flip, move, movedMark, positionOf, takeValues } from "./replaying.js";
import { positionKey } from "./scene.js";
import { tell } from "./story.js";

const MOST_BEHIND = 3;
const MOST_FLYING = 16;
const SECONDS_PER_PIECE = 0.7;

const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

export class Playback {
  #queue = [];
  #run = null;

  // `settled` is called whenever the screen has caught up with the server.
  constructor(screen, settled) {
    Object.assign(this, { screen, settled });
  }

  get isBusy() {
    return this.#run !== null;
  }

  stop() {
    [this.#queue, this.#run] = [[], null];
  }

  async add(frame) {
    this.#queue.push(frame);
    if (this.#run) return;
    const run = (this.#run = {});
    try {
      while (this.#run === run && this.#queue.length) await this.#play(this.#queue.shift(), run);
    } finally {
      if (this.#run === run) this.#run = null;
    }
    this.settled();
  }

  async #play(frame, run) {
    const { screen } = this;
    const before = screen.frame.view;
    const isHurried = () => document.hidden || this.#queue.length >= MOST_BEHIND;
    const view = { ...structuredClone(before), to_move: [] };
    const lastRoll = frame.events.findLast((event) => event.kind === "roll");
    let acting = before.to_move[0];
    for (const event of frame.events) {
      acting = event.seat ?? acting;
      tell(screen.scene, event);
      const pause = isHurried() && event.kind !== "look" ? 0 : event.pause;
      const draw = () =>
        pause > 0 && screen.show({ view, legal: [], choices: [], up: null, acting });
      this.#apply(event, view, frame, pause, draw);
      if (pause > 0) await sleep(pause);
      if (this.#run !== run) return;
      if (event === lastRoll) takeValues(view, frame.view);
    }
    const mark = movedMark(before, frame.view);
    const from = mark && boxOf(findThing(mark.from));
    screen.show(frame);
    const drawn = from && findThing(mark.to)?.querySelector(".content .picture");
    if (drawn) fly(drawn.cloneNode(true), from, findThing(mark.to), 300);
  }

  #apply(event, view, frame, pause, draw) {
    const { screen } = this;
    if (["moved", "shuffle", "toss"].includes(event.kind)) screen.looks.clear();
    if (event.kind === "moved") return this.#move(event, view, pause, draw);
    if (event.kind === "look") screen.looks.show(event, pause || this.#lookSeconds(event, frame));
    if (event.kind === "flip") event.pieces.forEach((each) => flip(view, each, event.face_up));
    if (event.kind === "roll") view.dice[event.die] = event.face;
    if (event.kind === "toss") view.zones = tossed(view, frame.view, event);
    draw();
    if (event.kind === "roll") tumble(findThing(`die:${event.die}`));
    if (event.kind === "shuffle") shake(findZone(event.place));
    if (event.kind === "toss") {
      for (const { piece, place } of event.pieces) {
        const dice = [...((findZone(place) ?? findThing(place))?.querySelectorAll(".piece") ?? [])];
        tumble(
          dice.findLast(
            (die) => die.dataset.face === (piece.name ?? "?") && !die.getAnimations().length,
          ),
        );
      }
    }
  }

  #lookSeconds(event, frame) {
    const { game, look_seconds: usual } = this.screen.table;
    const busy = game.actions[frame.events.find((each) => each.kind === "move")?.action]?.seconds;
    return Math.max(
      busy ? Math.min(busy + 0.4, usual) : usual,
      event.pieces.length * SECONDS_PER_PIECE,
    );
  }

  #move(event, view, pause, draw) {
    const find = (place, piece) =>
      findThing(positionKey(place, positionOf(view, place, piece))) ??
      findThing(place) ??
      findZone(place);
    const sources = event.pieces.map(({ piece, from }) => boxOf(find(from, piece)));
    const positions = event.pieces.map(
      (each) => (move(view, each), positionOf(view, each.to, each.piece)),
    );
    draw();
    if (pause < 0.05) return;
    event.pieces.slice(0, MOST_FLYING).forEach(({ piece, to }, at) => {
      const target = findThing(positionKey(to, positions[at])) ?? find(to, piece);
      fly(drawPiece(this.screen.scene, piece), sources[at], target, Math.min(pause, 0.42) * 1000);
    });
  }
}

// An event doesn't say which of a pile's dice were rolled, so the pile is taken as it ends up.
function tossed(view, after, event) {
  const places = event.pieces.map((each) => each.place);
  const isTossed = (zone) =>
    places.includes(zone.id) || zone.slots?.some((slot) => places.includes(slot.id));
  return view.zones.map((zone, at) => (isTossed(zone) ? structuredClone(after.zones[at]) : zone));
}
