// The dialogs about the table itself: its options, and the question of a take-back.

/** @import { ArrangementsFrame } from "#formats" */
/** @import { Connection, Message } from "./connection.js" */
/** @import { Screen } from "./screen.js" */
import { byId, dialogById, fill, html } from "../common/dom.js";
import { tableWith } from "../common/recent.js";
import { listed, sentence } from "../common/text.js";
import { chime, wakeSound } from "./chime.js";
import { isOn, toggle } from "./preferences.js";
import { noteControls } from "./taps.js";
import { canSpeak, hush, say } from "./voice.js";

const READING_MS = 700;

/**
 * @param {string} text
 * @param {() => unknown} pressed
 * @param {Record<string, string | number | string[]>} [attributes]
 */
function button(text, pressed, attributes = {}) {
  const usual = { type: "button", class: "action quiet lit", "data-meaning": text };
  const made = html("button", { ...usual, ...attributes }, text);
  made.onclick = pressed;
  return made;
}

export class Options {
  /** @type {ArrangementsFrame} */
  arranged = { type: "arrangements", stand_ins: [], take_back: null };
  #asked = "";

  /**
   * @param {Connection[]} lines
   * @param {Screen} screen
   * @param {() => void} speechBegun
   */
  constructor(lines, screen, speechBegun) {
    this.lines = lines;
    this.screen = screen;
    this.speechBegun = speechBegun;
    const [options, consent] = [dialogById("options"), dialogById("consent")];
    byId("open-options").addEventListener("click", () => this.#open());
    options.addEventListener("close", () => options.open || fill(options));
    consent.addEventListener("cancel", () =>
      this.#send(this.#own[0], { type: "agree", yes: false }),
    );
  }

  // The lines that have a seat.
  get #own() {
    return this.lines.filter((line) => line.isSeated && line.seat !== null);
  }

  /** @param {number} seat */
  #nameOf(seat) {
    return this.lines.find((line) => line.isSeated)?.table.seats[seat].name ?? "";
  }

  // Call it when `arranged` or the position has changed.
  draw() {
    const [only, ...others] = this.#own;
    const { stand_ins: standIns } = this.arranged;
    const isOut = only && [only, ...others].every((line) => standIns.includes(line.seat ?? -1));
    const strip = byId("stand-in");
    if (!isOut || only.latest.over) fill(strip);
    else if (!strip.firstChild) {
      const back = button("Play myself", () => this.#standIn(only, only.seat ?? 0, false), {
        class: "action lit",
      });
      fill(strip, html("strong", {}, "A bot is playing for you."), back);
      noteControls();
    }
    this.#drawConsent();
  }

  #drawConsent() {
    const dialog = dialogById("consent");
    const [wish, [line, another]] = [this.arranged.take_back, this.#own];
    const isPlaying = another || !this.arranged.stand_ins.includes(line?.seat ?? -1);
    const asked = wish && line && isPlaying ? JSON.stringify(wish) : "";
    if (asked === this.#asked) return;
    this.#asked = asked;
    if (!wish || !asked) {
      dialog.close();
      return fill(dialog);
    }
    const isAsked = Boolean(another) || wish.waiting.includes(line.seat ?? -1);
    const waiting = listed(wish.waiting.map((seat) => this.#nameOf(seat)));
    const text = isAsked
      ? `${this.#nameOf(wish.seat)} wants to take a move back. Is that all right?`
      : `Asking ${waiting} about taking the move back…`;
    /** @type {(label: string, yes: boolean) => HTMLElement} */
    const answer = (label, yes) =>
      button(label, () => this.#send(line, { type: "agree", yes }), {
        class: ["action", "lit", yes ? "yes" : "quiet"],
        "data-wait": READING_MS,
      });
    const answers = isAsked
      ? [answer("✓ Yes", true), answer("✕ No", false)]
      : [answer("Never mind", false)];
    fill(dialog, html("h2", {}, text), html("div", { class: "answers" }, answers));
    if (!dialog.open && isAsked) {
      chime("question");
      say(text);
    }
    if (!dialog.open) dialog.showModal();
    // Enter, meant for the table, must not answer.
    dialog.focus();
    noteControls({ seat: this.screen.shown?.view.seat });
  }

  #open() {
    const dialog = dialogById("options");
    const [line] = this.#own;
    const links = tableWith(this.lines[0]?.token ?? "");
    fill(
      dialog,
      html("h2", {}, "Options"),
      button("✕", () => dialog.close(), { class: "action quiet close", "aria-label": "Close" }),
      line && button("↶ Take a move back", () => this.#send(line, { type: "take_back" })),
      line && this.#seatButtons(line),
      this.#switch("sound", "🔔 Sound", () => {
        wakeSound();
        setTimeout(() => chime("turn"), 100);
      }),
      canSpeak() &&
        this.#switch("speech", "🗣 Read aloud", () => {
          hush();
          // A phone lets a page speak only once it has done so in a tap.
          say("I will read aloud.");
          this.speechBegun();
        }),
      links &&
        "spectator" in links &&
        html("a", { class: "action quiet", href: `/#table/${links.id}` }, "Everyone's links"),
    );
    dialog.showModal();
    noteControls();
  }

  /** @param {Connection} first */
  #seatButtons(first) {
    return first.table.seats.map(({ name, bot }, seat) => {
      const own = this.#own.find((line) => line.seat === seat);
      const isOut = this.arranged.stand_ins.includes(seat);
      if (bot || (!own && (isOut || this.screen.here.has(seat)))) return null;
      const isMe = own && this.lines.length === 1;
      const back = isMe ? "Play myself" : `${name} plays again`;
      const text = isOut ? back : `🤖 Let a bot play for ${isMe ? "me" : name}`;
      return button(text, () => this.#standIn(own ?? first, seat, !isOut));
    });
  }

  /**
   * @param {"sound" | "speech"} name
   * @param {string} text
   * @param {() => void} changed
   */
  #switch(name, text, changed) {
    const flip = () => {
      toggle(name);
      made.setAttribute("aria-checked", String(isOn(name)));
      changed();
    };
    const made = button(text, flip, { role: "switch", "aria-checked": String(isOn(name)) });
    return made;
  }

  /** @type {(line: Connection, seat: number, on: boolean) => void} */
  #standIn = (line, seat, on) => this.#send(line, { type: "stand_in", seat, on });

  /**
   * @param {Connection} line
   * @param {Message} message
   */
  async #send(line, message) {
    dialogById("options").close();
    const { status, reason } = await line.ask(message);
    if (status === 0) this.screen.toast("There is no connection just now.");
    else if (reason) this.screen.toast(sentence(reason));
  }
}
