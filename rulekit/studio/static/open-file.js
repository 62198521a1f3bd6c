// The file that is being edited. It saves itself, and notices what others do to it.
//
// Text that the server has not taken yet is kept in the browser. A save names the version that it
// was made from, so it never overwrites another editor's. Then the author chooses, and the text
// that gives way is kept as a copy.

/** @import { Stored } from "#formats" */
import { complaint, Refused } from "../../web/static/common/api.js";
import { ask } from "./api.js";
import { note, recalled } from "./notes.js";
import { singly } from "./parts.js";

const SAVE_MS = 400;
const WATCH_MS = 1500;

/** @typedef {"new" | "saved" | "saving" | "failed" | "conflict" | "gone"} State */

export class OpenFile extends EventTarget {
  /** @type {State} */
  state = "saved";
  trouble = "";
  text = "";
  /** @type {string | null} */
  #version = null;
  /** @type {string | null} As it is on the disk. */
  #saved = null;
  /** @type {string | null} The last that was sent, which may have arrived unanswered. */
  #sent = null;
  /** @type {string | null} The last that this tab has put in the browser's keeping. */
  #noted = null;
  #surroundings = "";
  #isOpen = false;
  #isNew = false;
  #isKept = true;
  #timer = 0;
  #sync = singly(() => this.flush());
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} path
   * @param {AbortSignal} closed
   */
  constructor(path, closed) {
    super();
    this.path = path;
    const watch = setInterval(this.#sync, WATCH_MS);
    /** @param {BeforeUnloadEvent} event */
    const leaving = (event) => this.#isDirty && !this.#isKept && event.preventDefault();
    addEventListener("beforeunload", leaving, { signal: closed });
    closed.addEventListener("abort", () => {
      clearInterval(watch);
      this.#sync();
    });
  }

  /** @param {string} [fresh] The text of a house rule that has no file yet. */
  async open(fresh) {
    const name = this.#noteName(fresh);
    const unsaved = recalled(name, "sessionStorage") ?? recalled(name);
    this.#noted = unsaved?.text ?? null;
    if (fresh === undefined) this.#take(await ask("stored", { path: this.path }));
    else [this.#isNew, this.#saved, this.state] = [true, fresh, "new"];
    if (this.#saved === null && !unsaved) throw new Refused(404, `there is no file ${this.path}`);
    [this.text, this.#isOpen] = [unsaved?.text ?? this.#saved, true];
    if (!unsaved) return;
    if (!this.#isNew && unsaved.sent !== this.#saved) this.#version = unsaved.version;
    await this.flush();
  }

  get isNew() {
    return this.#isNew;
  }

  get #isDirty() {
    return this.text !== this.#saved;
  }

  /** @param {string} text */
  edit(text) {
    if (text === this.text) return;
    this.text = text;
    this.#keep();
    if (this.state !== "conflict" && this.state !== "failed") this.#become("saving");
    this.dispatchEvent(new Event("text"));
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(this.#sync, SAVE_MS);
  }

  // It is on the disk afterwards, if its state is "saved".
  flush() {
    return this.#inTurn(() => this.#exchange());
  }

  /**
   * Gives a new house rule its file.
   * @param {string} text
   * @param {string} title
   */
  name(text, title) {
    return this.#inTurn(async () => {
      const { path } = await ask("name_it", { path: this.path, text, players: null, title });
      const stored = await ask("stored", { path });
      this.#moveTo(path);
      this.#take(stored);
      this.#show(stored.text ?? text);
    });
  }

  /**
   * Ends a conflict.
   * @param {boolean} keepsMine
   * @returns {Promise<string>} The copy that has the other text.
   */
  settle(keepsMine) {
    return this.#inTurn(async () => {
      const stored = await ask("stored", { path: this.path });
      const text = (keepsMine ? stored.text : this.text) ?? "";
      const copy = await ask("create", { path: this.path.replace(/(\.\w+)$/, "-copy$1"), text });
      this.#take(stored);
      if (!keepsMine) this.#show(stored.text ?? "");
      this.#become("saving");
      await this.#exchange();
      return copy.path;
    });
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #exchange() {
    if (!this.#isOpen) return;
    try {
      if (this.#isNew && !this.#isDirty) return this.#become("new");
      if (this.#isNew) await this.#create();
      const stored = await ask("stored", { path: this.path });
      const isOurs =
        stored.version === this.#version || [this.#sent, this.text].includes(stored.text);
      const hasMoved = this.#surroundings !== stored.surroundings;
      if (stored.text === null && !this.#isDirty) return this.#become("gone");
      if (stored.text !== null && !isOurs && this.#isDirty) return this.#become("conflict");
      const wasDirty = this.#isDirty;
      this.#take(stored);
      if (!wasDirty) this.#show(stored.text ?? "");
      if (hasMoved) this.dispatchEvent(new Event("surroundings"));
      if (this.#isDirty && !(await this.#save())) return this.#become("conflict");
      this.#keep();
      this.#become(this.#isDirty ? "saving" : "saved");
    } catch (error) {
      this.#become("failed", complaint(error));
    }
  }

  async #create() {
    const { text } = this;
    const { path } = await ask("create", { path: this.path, text });
    this.#sent = text;
    this.#moveTo(path);
  }

  async #save() {
    const { path, text } = this;
    this.#sent = text;
    this.#keep();
    const { version } = await ask("save", { path, text, version: this.#version });
    if (version !== null) [this.#version, this.#saved, this.#sent] = [version, text, null];
    return version !== null;
  }

  /** @param {string} path */
  #moveTo(path) {
    this.#forget();
    [this.path, this.#isNew] = [path, false];
    this.#keep();
    this.dispatchEvent(new Event("path"));
  }

  /** @param {Stored} stored */
  #take({ text, version, surroundings }) {
    [this.#saved, this.#version, this.#surroundings] = [text, version, surroundings];
  }

  /** @param {string} text */
  #show(text) {
    if (text === this.text) return;
    this.text = text;
    this.#keep();
    this.dispatchEvent(new Event("text"));
  }

  #keep() {
    if (!this.#isDirty) return this.#forget();
    const unsaved = { text: this.text, version: this.#version, sent: this.#sent };
    const name = this.#noteName(this.#isNew ? this.#saved : undefined);
    note(name, unsaved, "sessionStorage");
    [this.#isKept, this.#noted] = [note(name, unsaved), this.text];
  }

  // Another tab may have unsaved text of its own for this file.
  #forget() {
    const name = this.#noteName(this.#isNew ? this.#saved : undefined);
    note(name, null, "sessionStorage");
    if (recalled(name)?.text === this.#noted) note(name, null);
    this.#noted = null;
  }

  /** @param {string | null} [fresh] */
  #noteName(fresh) {
    return `unsaved.${fresh ?? this.path}`;
  }

  /** @param {State} state */
  #become(state, trouble = "") {
    if (state === this.state && trouble === this.trouble) return;
    const isBack = this.state === "failed";
    [this.state, this.trouble] = [state, trouble];
    this.dispatchEvent(new Event("state"));
    if (isBack) this.dispatchEvent(new Event("surroundings"));
  }
}
