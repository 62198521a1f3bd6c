// Takes a player's taps: makes the move, or says why there is none.

import { sentence } from "../common/dom.js";
import { shake } from "./motion.js";

const AUTO_SECONDS = 0.6;
const LATE_MS = 2500;

export class Moving {
  #isSending = false;
  #next = null;
  #timer = 0;
  #timed = null;
  #lost = null;

  // `line` gives the connection of the seat that is on the screen.
  constructor(screen, line) {
    Object.assign(this, { screen, line });
  }

  tap(element) {
    const { choosing } = this.screen;
    const { thing: id, keys, words } = element.dataset;
    const outcome = choosing.tap({ id, keys: JSON.parse(keys) });
    if (outcome) this.#proceed(outcome);
    else this.#refuse(element, { ...choosing.soFar(), words: JSON.parse(words) });
  }

  async press(element) {
    const { choosing, meanings } = this.screen;
    if (element.dataset.button === "rematch:") {
      const answer = await this.line().ask({ type: "rematch" });
      if (answer.status !== 409) this.#report(answer);
      return;
    }
    const { paths, action, cancels } = meanings.get(element.dataset.button);
    if (cancels) this.cancel();
    else if (paths.length) this.#proceed(choosing.choose(paths));
    else {
      const words = choosing.basket.map((thing) => thing.id);
      this.#refuse(
        element,
        { action, chosen: [], words: [] },
        words.length > 0 && "those can't be chosen together",
      );
    }
  }

  cancel() {
    this.screen.choosing?.reset();
    this.screen.draw();
  }

  // Tells those who were in a race that someone else has won it.
  notice(earlier, frame) {
    const move = frame.events.find((event) => event.kind === "move");
    const wasRacing = earlier.view.question?.manner === "race" && earlier.legal.length > 0;
    if (
      !wasRacing ||
      frame.at === earlier.at ||
      !move ||
      move.action === "pass" ||
      move.seat === frame.view.seat
    )
      return;
    this.#lost = {
      text: `Too late: ${this.screen.scene.nameOf(move.seat)} was first.`,
      when: Date.now(),
    };
    this.screen.toast(this.#lost.text);
  }

  // Starts the clock of a move that the look says is made unasked.
  watch() {
    const { frame, look, table } = this.screen;
    const key = `${frame.view.seat} ${frame.at} ${frame.legal}`;
    if (key === this.#timed) return;
    this.stopClock();
    this.#timed = key;
    for (const move of frame.legal) {
      const { as, after } = look.settings("actions", move.split(" ")[0]);
      const seconds =
        as === "auto" && frame.legal.length === 1 ? AUTO_SECONDS / table.speed : after;
      if (typeof seconds !== "number") continue;
      this.#timer = setTimeout(() => this.#send(move, frame.at, true), seconds * 1000);
      break;
    }
  }

  stopClock() {
    clearTimeout(this.#timer);
    this.#timed = null;
  }

  #proceed(outcome) {
    clearTimeout(this.#timer);
    const { frame } = this.screen;
    if (outcome === true) return this.screen.draw();
    this.cancel();
    if (!this.#isSending) this.#send(outcome, frame.at);
    // In a race the next tap waits its turn. Elsewhere it is only a double tap.
    else if (frame.view.question.manner === "race") this.#next = [outcome, frame.at];
  }

  async #send(move, at, isUnasked = false) {
    const line = this.line();
    if (isUnasked && (line.latest.at !== at || !line.latest.legal.includes(move))) return;
    this.#isSending = true;
    const answer = await line.ask({ type: "move", move, at });
    const next = this.#next;
    [this.#isSending, this.#next] = [false, null];
    if (!isUnasked) this.#report(answer);
    if (answer.status === 200 && this.#timed && isUnasked) this.#timed = null;
    if (next && answer.at === at && line === this.line()) this.#send(...next);
  }

  #report({ status, reason }) {
    if (status === 0) this.screen.toast("There is no connection just now.");
    else if (status === 409) this.screen.toast(this.#lateness() ?? "Too late!");
    else if (status !== 200) this.screen.toast(sentence(this.screen.scene.named(reason)));
  }

  #lateness() {
    return this.#lost && Date.now() - this.#lost.when < LATE_MS ? this.#lost.text : null;
  }

  async #refuse(element, tap, known) {
    const { screen } = this;
    const { view, legal } = screen.frame;
    shake(element);
    if (view.seat === null) return screen.toast("This screen is only for watching.");
    if (view.over) return screen.toast("The game is over.");
    if (!legal.length) return screen.toast(this.#lateness() ?? "It isn't your turn yet.");
    if (tap.action && !view.question.actions.includes(tap.action))
      return screen.toast(this.#lateness() ?? "Not now.");
    const reason =
      known ||
      ((tap.action || tap.words.length) && (await this.line().ask({ type: "why", ...tap })).reason);
    screen.toast(
      reason
        ? sentence(screen.scene.named(reason))
        : "That isn't part of a move now. Tap something that is lit.",
    );
  }
}
