// Follows the text with what the server makes of it: first its mistakes, then its rulebook, and
// when the typing has stopped, the faults that only trial games show.

/** @import { Mistake, PageBook } from "#formats" */
/** @import { OpenFile } from "./open-file.js" */
import { complaint } from "../../web/static/common/api.js";
import { ask } from "./api.js";
import { singly } from "./parts.js";

const BOOK_MS = 200;
const TRIALS_MS = 1200;
const TOP = { line: 0, column: 0 };

export class Reader extends EventTarget {
  /** @type {Mistake[]} */
  mistakes = [];
  /** @type {PageBook | null} The last that could be made. */
  book = null;
  /** @type {number | null} */
  players = null;
  // The texts that `mistakes` and `book` are of.
  judged = "";
  booked = "";
  // Whether a mistake that needs no trial game has a fix.
  hasHints = false;
  #timer = 0;
  #round = 0;

  /**
   * @param {OpenFile} file
   * @param {AbortSignal} closed
   */
  constructor(file, closed) {
    super();
    this.file = file;
    for (const kind of ["text", "surroundings"]) file.addEventListener(kind, () => this.look());
    closed.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  // What most routes take.
  get draft() {
    return { path: this.file.path, text: this.file.text, players: this.players };
  }

  get isSound() {
    return this.book !== null && this.booked === this.file.text;
  }

  // Why there is no rulebook and no table.
  get obstacle() {
    return this.mistakes.some(({ severity }) => severity === "error")
      ? "This waits until the file has no error."
      : "A house rule for any game has no rulebook and no table of its own.";
  }

  look() {
    this.#round++;
    clearTimeout(this.#timer);
    return this.#judge();
  }

  #judge = singly(async () => {
    const [round, { draft }] = [this.#round, this];
    const found = await ask("mistakes", draft).catch((error) => this.#failure(error));
    if (round !== this.#round || !found) return;
    this.hasHints = found.mistakes.some(({ fix }) => fix);
    this.#tell(found.mistakes, draft.text);
    const wait = this.book ? BOOK_MS : 0;
    this.#timer = window.setTimeout(() => this.#read(round).catch(() => {}), wait);
  });

  /** @param {number} round */
  async #read(round) {
    const { draft } = this;
    const isBroken = this.mistakes.some(({ severity }) => severity === "error");
    const book = isBroken ? null : (await ask("reading", draft)).book;
    if (round !== this.#round) return;
    [this.book, this.booked] = [book ?? this.book, book ? draft.text : ""];
    this.dispatchEvent(new Event("book"));
    if (book && !this.file.isNew)
      this.#timer = window.setTimeout(() => this.#try(round), TRIALS_MS);
  }

  /** @param {number} round */
  async #try(round) {
    const { draft } = this;
    const found = await ask("trials", draft).catch((error) => this.#failure(error));
    if (round === this.#round && found) this.#tell(found.mistakes, draft.text);
  }

  /**
   * Rules that take too long are a mistake too. That the server is away is told elsewhere.
   * @param {{status?: number}} error
   * @returns {{mistakes: Mistake[]} | null}
   */
  #failure(error) {
    if (!error.status || error.status === 409) return null;
    const message = complaint(error);
    return {
      mistakes: [{ start: TOP, end: TOP, severity: "error", message, hint: null, fix: null }],
    };
  }

  /**
   * @param {Mistake[]} mistakes
   * @param {string} text
   */
  #tell(mistakes, text) {
    [this.mistakes, this.judged] = [mistakes, text];
    this.dispatchEvent(new Event("mistakes"));
  }
}
