// One seat's line to the server. It connects again by itself, and is then told the whole table.

import { parsed } from "../common/dom.js";
import { MOST_LINES } from "./story.js";

const PING_MS = 15_000;
const SILENCE_MS = 8_000;
const LONGEST_RETRY_MS = 4_000;
const NO_SUCH_TABLE = 4404;

export class Connection {
  table = null;
  latest = null;
  story = [];
  #socket = null;
  #waiting = new Map();
  #sent = 0;
  #failures = 0;

  // `listener` gets this connection and each frame, or {type: "lost"} with any reason.
  constructor(token, listener) {
    Object.assign(this, { token, listener });
    this.#connect();
    const check = () => this.ask({ type: "ping" });
    setInterval(check, PING_MS);
    addEventListener("online", check);
    document.addEventListener("visibilitychange", check);
  }

  get seat() {
    return this.latest?.view.seat;
  }

  // The server's answer, or {status: 0} if the line is down.
  ask(message) {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ status: 0 });
    const id = ++this.#sent;
    socket.send(JSON.stringify({ id, ...message }));
    // A phone that has slept can hold a dead line that looks open.
    const timer = setTimeout(() => this.#lose(socket, {}), SILENCE_MS);
    return new Promise((resolve) => this.#waiting.set(id, resolve)).finally(() =>
      clearTimeout(timer),
    );
  }

  #connect() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/api/seats/${this.token}/live`);
    socket.onmessage = ({ data }) => socket === this.#socket && this.#receive(parsed(data));
    socket.onclose = (closing) => this.#lose(socket, closing);
    this.#socket = socket;
  }

  #lose(socket, { code, reason }) {
    if (socket !== this.#socket) return;
    this.#socket = null;
    socket.close();
    for (const resolve of this.#waiting.values()) resolve({ status: 0 });
    this.#waiting.clear();
    const isFinal = code === NO_SUCH_TABLE;
    this.listener(this, { type: "lost", reason: code >= 4000 ? reason : "", isFinal });
    if (!isFinal)
      setTimeout(() => this.#connect(), Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS));
  }

  #receive(frame) {
    if (frame.type === "answer") {
      this.#waiting.get(frame.id)?.(frame);
      this.#waiting.delete(frame.id);
      return;
    }
    if (frame.type === "table") [this.table, this.story, this.#failures] = [frame, frame.story, 0];
    if (frame.type === "update") {
      const sentences = frame.events.map(({ kind, parts, detail }) => ({ kind, parts, detail }));
      this.story = [...this.story, ...sentences].slice(-MOST_LINES);
    }
    if (frame.view) this.latest = frame;
    this.listener(this, frame);
  }
}
