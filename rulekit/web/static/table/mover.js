// Takes a player's taps: makes the move, or says why there is none.

/** @import { Answer, Moment, UpdateFrame } from "#formats" */
/** @import { Connection, Message, Tap } from "./connection.js" */
/** @import { Path } from "./picker.js" */
/** @import { Point } from "./taps.js" */
/** @import { Screen } from "./screen.js" */
import { sentence } from "../common/text.js";
import { isCrowded, nearestLit } from "./magnifier.js";
import { shake } from "./motion.js";
import { isByFinger } from "./taps.js";

const AUTO_SECONDS = 0.6;
const LATE_MS = 2500;

/** @param {HTMLElement} element */
const tapped = ({ dataset: { thing = "", keys = "[]" } }) => ({
  id: thing,
  keys: JSON.parse(keys),
});

export class Mover {
  #isSending = false;
  /** @type {[move: string, at: number] | null} */
  #next = null;
  #timer = 0;
  /** @type {string | null} The question that the clock runs for. */
  #timed = null;
  /** @type {{text: string, when: number} | null} The last race that was lost. */
  #lost = null;
  /** @type {Map<Connection, Path[]>} Moves that were chosen together, and wait for their questions. */
  #promised = new Map();
  /** @type {Set<Connection>} */
  #keeping = new Set();

  /**
   * @param {Screen} screen
   * @param {() => Connection | null} line That of the seat which is on the screen.
   * @param {() => void} settled Called when a seat's promised moves are all made.
   */
  constructor(screen, line, settled) {
    this.settled = settled;
    this.screen = screen;
    this.line = line;
  }

  /**
   * The control that a tap is for.
   * @param {Element} target
   * @param {Point} point
   */
  aim(target, point) {
    const hit = target.closest("button");
    if (!this.screen.shown || !isByFinger() || hit?.matches(".lit, .picked, [data-tray]"))
      return hit;
    const near = nearestLit(target, point);
    return near && !(hit && this.screen.scene.picker.foresee(tapped(hit))) ? near : hit;
  }

  /**
   * @param {HTMLElement | null} hit
   * @param {Element} target
   */
  take(hit, target) {
    const { screen } = this;
    const control = screen.reader.take(screen.scene, hit, target);
    if (control === "taken") return;
    const seat = target.closest("[data-seat]")?.getAttribute("data-seat");
    const player = { id: `seat:${seat}`, keys: [`seat:${seat}`] };
    if (control?.dataset.button) this.press(control);
    else if (control?.dataset.tray) this.#switchTray();
    else if (!control?.matches(".lit") && screen.scene.picker.isLit(player.keys))
      this.#proceed(screen.scene.picker.tap(player) || true);
    else if (control?.dataset.thing) this.#tap(control);
    else if (screen.magnified !== null) {
      screen.magnified = null;
      screen.draw();
    }
  }

  #switchTray() {
    this.screen.isTrayAside = !this.screen.isTrayAside;
    this.screen.draw();
  }

  /** @param {HTMLElement} element */
  #tap(element) {
    const { screen } = this;
    const { picker } = screen.scene;
    const thing = tapped(element);
    if (isByFinger() && isCrowded(element) && typeof picker.foresee(thing) === "string") {
      screen.magnified = thing.id;
      return screen.draw();
    }
    const outcome = picker.tap(thing);
    if (outcome) return this.#proceed(outcome);
    const known = picker.basket.length ? "that can't be added; to put one back, tap it again" : "";
    const words = JSON.parse(element.dataset.words ?? "[]");
    this.#refuse(element, { ...picker.soFar(), words }, known);
  }

  /** @param {HTMLElement} element */
  async press(element) {
    const { picker } = this.screen.scene;
    const { button = "" } = element.dataset;
    if (button === "rematch:") {
      const answer = await this.#ask({ type: "rematch" });
      if (answer.status !== 409) this.#report(answer);
      return;
    }
    const { paths = [], action, cancels, narrows } = this.screen.meanings.get(button) ?? {};
    if (cancels) this.cancel();
    else if (narrows) this.#proceed(picker.narrow(paths));
    else if (paths[0]?.wanted) this.#promise(paths);
    else if (paths.length) this.#proceed(picker.choose(paths));
    else {
      const wanted = picker.paths.find((path) => path.offer.action === action)?.wanted;
      const misfit = picker.basket.length ? "those can't be chosen together" : "";
      const known = wanted ? `first choose ${wanted}` : misfit;
      this.#refuse(element, { action, chosen: [], words: [] }, known);
    }
  }

  cancel() {
    if (!this.screen.shown) return;
    this.screen.magnified = null;
    if (this.screen.reader.isOpen) this.screen.reader.close();
    else this.screen.scene.picker.reset();
    this.screen.draw();
  }

  /** @param {Connection} line */
  promisedBy(line) {
    return this.#promised.get(line)?.flatMap((path) => path.keys) ?? null;
  }

  /**
   * Sends a seat's next promised move, if it is asked for. Any other question ends the promise.
   * @param {Connection} line
   */
  async keepPromise(line) {
    const paths = this.#promised.get(line);
    const { legal, at, over } = line.latest;
    if (!paths || this.#keeping.has(line) || !(legal.length || over)) return;
    const { move } = paths[0].offer;
    this.#keeping.add(line);
    const answer = legal.includes(move) ? await line.ask({ type: "move", move, at }) : null;
    this.#keeping.delete(line);
    if (answer?.status === 200 && paths.length > 1 && this.#promised.has(line)) {
      this.#promised.set(line, paths.slice(1));
      this.keepPromise(line);
    } else {
      this.#promised.delete(line);
      if (answer) this.#report(answer);
    }
    this.#showPromise();
    this.settled();
  }

  /** @param {Connection} line */
  dropPromise(line) {
    this.#promised.delete(line);
  }

  /** @param {Path[]} paths */
  #promise(paths) {
    const line = this.line();
    if (!line) return;
    this.#promised.set(line, paths);
    this.#showPromise();
    this.keepPromise(line);
  }

  #showPromise() {
    const [line, { screen }] = [this.line(), this];
    screen.promised = line && this.promisedBy(line);
    if (screen.shown) screen.show(screen.shown);
  }

  /**
   * Tells those who were in a race that someone else has won it.
   * @param {Moment} earlier
   * @param {UpdateFrame} frame
   */
  notice(earlier, frame) {
    const move = frame.events.find((event) => event.kind === "move");
    const wasRacing = earlier.view.question?.manner === "race" && earlier.legal.length > 0;
    if (!wasRacing || frame.at === earlier.at) return;
    if (!move || move.action === "pass" || move.seat === frame.view.seat) return;
    this.#lost = {
      text: `Too late: ${this.screen.scene.nameOf(move.seat)} was first.`,
      when: Date.now(),
    };
    this.screen.toast(this.#lost.text);
  }

  // Starts the clock of a move that the look says is made unasked.
  watch() {
    const { shown, scene } = this.screen;
    if (shown?.at === undefined) return;
    const { at, legal } = shown;
    const key = `${scene.seat} ${at} ${legal}`;
    if (key === this.#timed) return;
    this.stopClock();
    this.#timed = key;
    for (const move of legal) {
      const { style, after } = scene.look.actions[move.split(" ")[0]];
      const seconds =
        style === "auto" && legal.length === 1 ? AUTO_SECONDS / scene.table.speed : after;
      if (seconds === null) continue;
      this.#timer = window.setTimeout(() => this.#send(move, at, true), seconds * 1000);
      break;
    }
  }

  stopClock() {
    clearTimeout(this.#timer);
    this.#timed = null;
  }

  /**
   * @param {Message} message
   * @returns {Promise<Answer>}
   */
  async #ask(message) {
    return this.line()?.ask(message) ?? { status: 0 };
  }

  /** @param {string | true} outcome */
  #proceed(outcome) {
    clearTimeout(this.#timer);
    const { shown } = this.screen;
    this.screen.magnified = null;
    if (outcome === true || shown?.at === undefined) return this.screen.draw();
    this.cancel();
    if (!this.#isSending) this.#send(outcome, shown.at);
    // In a race the next tap waits its turn. Elsewhere it is only a double tap.
    else if (shown.view.question?.manner === "race") this.#next = [outcome, shown.at];
  }

  /**
   * @param {string} move
   * @param {number} at
   */
  async #send(move, at, isUnasked = false) {
    const line = this.line();
    if (isUnasked && (line?.latest.at !== at || !line.latest.legal.includes(move))) return;
    this.#isSending = true;
    const answer = await this.#ask({ type: "move", move, at });
    const next = this.#next;
    [this.#isSending, this.#next] = [false, null];
    if (!isUnasked) this.#report(answer);
    if (answer.status === 200 && this.#timed && isUnasked) this.#timed = null;
    if (next && answer.at === at && line === this.line()) this.#send(...next);
  }

  /** @param {Answer} answer */
  #report({ status, reason }) {
    if (status === 0) this.screen.toast("There is no connection just now.");
    else if (status === 409) this.screen.toast(this.#lateness() ?? "Too late!");
    else if (reason) this.screen.toast(sentence(this.screen.scene.named(reason)));
  }

  #lateness() {
    return this.#lost && Date.now() - this.#lost.when < LATE_MS ? this.#lost.text : null;
  }

  /**
   * @param {HTMLElement} element
   * @param {Tap} tap
   * @param {string} known The reason, if the server needn't be asked for it.
   */
  async #refuse(element, tap, known = "") {
    const { screen } = this;
    const { view, picker } = screen.scene;
    shake(element);
    if (view.seat === null) return screen.toast("This screen is only for watching.");
    if (view.over) return screen.toast("The game is over.");
    if (!picker.offers.length) return screen.toast(this.#lateness() ?? "It isn't your turn yet.");
    if (tap.action && !view.question?.actions.includes(tap.action))
      return screen.toast(this.#lateness() ?? "Not now.");
    const canAsk = Boolean(tap.action) || tap.words.length > 0;
    const reason = known || (canAsk && (await this.#ask({ type: "why", ...tap })).reason);
    screen.toast(
      reason
        ? sentence(screen.scene.named(reason))
        : "That isn't part of a move now. Tap something that is lit.",
    );
  }
}
