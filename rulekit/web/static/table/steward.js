// Looks after the people at the table, beside the game: their attention, their time, their wishes.

/** @import { Event } from "#formats" */
/** @import { Connection, News } from "./connection.js" */
/** @import { Screen } from "./screen.js" */
import { byId } from "../common/dom.js";
import { remember, tableWith } from "../common/recent.js";
import { sentence } from "../common/text.js";
import { Attendance } from "./attendance.js";
import { chime, wakeSound } from "./chime.js";
import { Clock } from "./clock.js";
import { Options } from "./options.js";
import { isOn } from "./preferences.js";
import { openPrompt, Storyteller, say } from "./voice.js";

export class Steward {
  #clock = new Clock();
  #storyteller = new Storyteller();
  /** @type {number[]} */
  #here = [];
  #round = 0;
  /** @type {string} The question that was last announced. */
  #announced = "";
  #hasWaited = true;

  /**
   * @param {Connection[]} lines
   * @param {Screen} screen
   * @param {() => Connection | null} shown That of the seat which is on the screen.
   * @param {() => void} settle Leads to `settled`, once the screen has caught up.
   */
  constructor(lines, screen, shown, settle) {
    this.lines = lines;
    this.screen = screen;
    this.shown = shown;
    this.settle = settle;
    this.attendance = new Attendance(screen);
    this.options = new Options(lines, screen, () => this.#storyteller.startFrom(lines[0]));
    document.addEventListener("visibilitychange", () => screen.shown && settle());
    document.addEventListener("click", wakeSound, true);
    document.addEventListener("click", () => say(""), { capture: true, once: true });
  }

  /**
   * @param {Connection} line
   * @param {News} news
   */
  receive(line, news) {
    const shown = this.shown();
    if (news.type === "roll_call") {
      this.attendance.called(line, news.call);
      this.settle();
    }
    if (news.type === "looks" && line === shown) this.attendance.showLate(line, news);
    if (news.type === "update" && shown && line !== shown)
      this.attendance.overheard(line, news, shown.seat);
    // The rest comes on every line alike.
    if (line === this.lines[0]) this.#hear(line, news);
  }

  /** @param {Event} event It has just been put on the screen. */
  told(event) {
    const line = this.shown();
    if (line) this.attendance.told(line, event);
  }

  /** @param {Connection} line It is on the screen, which has caught up. */
  settled(line) {
    this.attendance.caughtUp(line);
    this.options.draw();
    const { legal, at, view } = line.latest;
    const { title } = line.table.game;
    document.title = legal.length ? `● Your turn · ${title}` : title;
    const question = legal.length ? `${view.seat} ${at}` : "";
    if (question === this.#announced) return;
    this.#announced = question;
    if (!question) return;
    // A sound at each card of a race would be a din.
    if (this.#hasWaited && view.question?.manner !== "race") chime("turn");
    this.#hasWaited = false;
    if (!isOn("speech")) return;
    const [heading, hint] = ["strong", ".hint"].map(
      (part) => byId("status").querySelector(part)?.textContent ?? "",
    );
    this.#storyteller.add(`${sentence(heading)} ${openPrompt(this.screen.scene, hint)}`);
  }

  /**
   * @param {Connection} line
   * @param {News} news
   */
  #hear(line, news) {
    const { screen } = this;
    switch (news.type) {
      case "table":
        if (news.round !== this.#round) screen.peeks.clear();
        this.#round = news.round;
        this.#storyteller.startFrom(line);
        return this.#rememberTable(line);
      case "update":
        this.#hasWaited ||= !news.legal.length || this.lines.length > 1;
        return this.#storyteller.readOn(line);
      case "aloud":
        return this.#storyteller.hear(news.story, screen.shown && screen.scene);
      case "note":
        this.#storyteller.add(sentence(news.text));
        return screen.toast(sentence(news.text));
      case "clock":
        return this.#clock.set(news, () => Boolean(this.shown()?.latest.legal.length));
      case "lost":
        return this.#clock.stop();
      case "here":
        this.#here = news.seats;
        return this.#showWhoIsHere();
      case "arrangements":
        this.options.arranged = news;
        this.options.draw();
        return this.#showWhoIsHere();
    }
  }

  // Nobody need wait for a person whose seat a bot is playing.
  #showWhoIsHere() {
    this.screen.here = new Set([...this.#here, ...this.options.arranged.stand_ins]);
    this.screen.draw();
  }

  /** @param {Connection} line */
  #rememberTable({ token, table }) {
    if (tableWith(token)) return;
    const [tokens, names] = [this.lines.map((each) => each.token), table.seats.map((s) => s.name)];
    remember({ id: Date.now(), title: table.game.title, tokens, names });
  }
}
