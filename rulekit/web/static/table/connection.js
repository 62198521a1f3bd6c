// One seat's line to the server. It connects again by itself, and is then told the whole table.

/** @import { Answer, AnswerFrame, Frame, Line, Moment, TableFrame } from "#formats" */
import { must } from "../common/must.js";
import { parsed } from "../common/text.js";
import { MOST_LINES } from "./story.js";

const PING_MS = 15_000;
const SILENCE_MS = 8_000;
const LONGEST_RETRY_MS = 4_000;
const NO_SUCH_TABLE = 4404;
const NO_WORD = { code: 0, reason: "" };

/** @typedef {{round: number, looks: number[]}} Looks */
/** @typedef {{action?: string, chosen: string[], words: string[]}} Tap */
/**
 * @typedef {{type: "ping" | "rematch"}
 *   | {type: "move", move: string, at: number}
 *   | ({type: "why"} & Tap)
 *   | {type: "take_back"}
 *   | {type: "agree", yes: boolean}
 *   | {type: "stand_in", seat: number, on: boolean}
 *   | {type: "present", call: number}
 *   | {type: "aloud", since: number}
 *   | ({type: "looks" | "seen"} & Looks)} Message
 */
/** @typedef {{type: "lost", reason: string, isFinal: boolean}} Lost */
/** @typedef {Exclude<Frame, AnswerFrame> | Lost} News */

/** @type {(token: string) => Looks | null} */
function recalled(token) {
  try {
    return JSON.parse(localStorage.getItem(`rulekit.shown.${token}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} token
 * @param {Looks} shown
 */
function keep(token, shown) {
  try {
    if (shown.looks.length) localStorage.setItem(`rulekit.shown.${token}`, JSON.stringify(shown));
    else localStorage.removeItem(`rulekit.shown.${token}`);
  } catch {
    // Then only a reload in the same moment as a lost connection gives a look twice.
  }
}

export class Connection {
  /** @type {Line[]} */
  story = [];
  /** @type {Set<number>} The events whose look this seat is still owed. */
  unseen = new Set();
  /** @type {Looks} Those that were shown, though the server may not have heard of it yet. */
  #shown = { round: 0, looks: [] };
  #connecting = 0;
  /** @type {TableFrame | null} */
  #table = null;
  /** @type {Moment | null} */
  #latest = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<unknown, (answer: Answer) => void>} */
  #waiting = new Map();
  #sent = 0;
  #failures = 0;

  /**
   * @param {string} token
   * @param {(line: Connection, news: News) => void} listener
   */
  constructor(token, listener) {
    this.token = token;
    this.listener = listener;
    this.#shown = recalled(token) ?? this.#shown;
    this.#connect();
    const check = () => this.ask({ type: "ping" });
    setInterval(check, PING_MS);
    addEventListener("online", check);
    document.addEventListener("visibilitychange", check);
  }

  // Until it is, it has no `table`, `latest` or `seat`.
  get isSeated() {
    return this.#table !== null;
  }

  get table() {
    return must(this.#table, "the table");
  }

  get latest() {
    return must(this.#latest, "the position");
  }

  get seat() {
    return this.latest.view.seat;
  }

  /**
   * @param {Message} message
   * @returns {Promise<Answer>} Its status is 0 if the line is down.
   */
  ask(message) {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ status: 0 });
    const id = ++this.#sent;
    socket.send(JSON.stringify({ id, ...message }));
    // A phone that has slept can hold a dead line that looks open.
    const timer = setTimeout(() => this.#lose(socket, NO_WORD), SILENCE_MS);
    /** @type {Promise<Answer>} */
    const answer = new Promise((resolve) => this.#waiting.set(id, resolve));
    return answer.finally(() => clearTimeout(timer));
  }

  /** @param {number[]} events They are on the screen, and must never be again. */
  markSeen(events) {
    const looks = events.filter((index) => this.unseen.delete(index));
    if (looks.length) this.#report({ ...this.#shown, looks: [...this.#shown.looks, ...looks] });
  }

  /** @param {Looks} shown */
  async #report(shown) {
    this.#shown = shown;
    keep(this.token, shown);
    if (!shown.looks.length || (await this.ask({ type: "seen", ...shown })).status !== 200) return;
    if (this.#shown === shown) this.#report({ ...shown, looks: [] });
  }

  #connect() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/api/seats/${this.token}/live?page`);
    // A socket can hang before it opens, or before its first frame, and never close.
    const patience = SILENCE_MS * (1 + Math.min(this.#failures, 3) / 2);
    this.#connecting = window.setTimeout(() => this.#lose(socket, NO_WORD), patience);
    socket.onmessage = ({ data }) => {
      if (socket === this.#socket) this.#receive(/** @type {Frame} */ (parsed(data)));
    };
    socket.onclose = (closing) => this.#lose(socket, closing);
    this.#socket = socket;
  }

  /**
   * @param {WebSocket} socket
   * @param {{code: number, reason: string}} closing
   */
  #lose(socket, { code, reason }) {
    if (socket !== this.#socket) return;
    this.#socket = null;
    clearTimeout(this.#connecting);
    socket.close();
    for (const resolve of this.#waiting.values()) resolve({ status: 0 });
    this.#waiting.clear();
    const isFinal = code === NO_SUCH_TABLE;
    this.listener(this, { type: "lost", reason: code >= 4000 ? reason : "", isFinal });
    if (!isFinal)
      setTimeout(() => this.#connect(), Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "answer") {
      this.#waiting.get(frame.id)?.(frame);
      this.#waiting.delete(frame.id);
      return;
    }
    if (frame.type === "table") {
      clearTimeout(this.#connecting);
      [this.#table, this.story, this.#failures] = [frame, frame.story, 0];
      const shown = this.#shown.round === frame.round ? this.#shown.looks : [];
      this.unseen = new Set(frame.unseen.filter((index) => !shown.includes(index)));
      this.#report({ round: frame.round, looks: shown });
    }
    if (frame.type === "update") {
      for (const index of frame.unseen) this.unseen.add(index);
      // Only the sentences: what a look showed is not kept.
      const lines = frame.events.map(({ index, kind, text, parts, detail }) => {
        return { index, kind, text, parts, detail };
      });
      this.story = [...this.story, ...lines].slice(-MOST_LINES);
    }
    if ("view" in frame) this.#latest = frame;
    this.listener(this, frame);
  }
}
