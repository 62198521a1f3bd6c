// The file: its text in an editor, its mistakes, and in English what it changes.

/** @import { Mistake } from "#formats" */
/** @import { Desk } from "./workbench.js" */
import { fill, html } from "../../web/static/common/dom.js";
import { ask } from "./api.js";
import { alertBox, button, drawDifferences, reporting, withCode } from "./parts.js";
import { offsetOf, placeOf, replaced } from "./places.js";

const BUNDLE = "./bundled/codemirror.js";

/** @typedef {{from: number, to: number}} Span Offsets in the editor's text. */
/** @typedef {Span & {severity: "error" | "warning", message: string, fix?: () => void}} Mark */
/** @typedef {{text: string, kind: string, detail: string, doc: string}} Option */
/**
 * @typedef {object} EditorHost
 * @property {string} text
 * @property {(text: string) => void} edited
 * @property {(offset: number) => Promise<(Span & {options: Option[]}) | null>} complete
 * @property {(offset: number) => Promise<(Span & {card: HTMLElement}) | null>} explain
 */
/**
 * @typedef {object} Editor
 * @property {(text: string) => void} setText
 * @property {(marks: Mark[]) => void} mark
 * @property {(from: number, to: number) => void} goTo
 * @property {() => void} close
 */

export class FilePane {
  #changes = html("section", { class: "changes", "aria-label": "What is different" });
  #place = html("div", { class: "editor" });
  #mistakes = html("ul", { class: "mistakes", "aria-label": "Mistakes", "aria-live": "polite" });
  element = html("section", { class: "pane file" }, this.#changes, this.#place, this.#mistakes);
  /** @type {Editor | null} */
  #editor = null;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    desk.file.addEventListener("text", () => this.#editor?.setText(desk.file.text));
    desk.reader.addEventListener("mistakes", () => this.#showMistakes());
    desk.reader.addEventListener("book", () => this.#showChanges());
    desk.closed.addEventListener("abort", () => this.#editor?.close());
  }

  /** @param {boolean} hasEditor */
  async open(hasEditor) {
    const plain = () => import("./text-box.js");
    /** @type {typeof import("./text-box.js")} */
    const { openEditor } = await (hasEditor ? import(BUNDLE).catch(plain) : plain());
    const { file } = this.desk;
    this.#editor = openEditor(this.#place, {
      text: file.text,
      edited: (text) => file.edit(text),
      complete: (offset) => this.#complete(offset).catch(() => null),
      explain: (offset) => this.#explain(offset).catch(() => null),
    });
  }

  /** @param {number} line */
  goToLine(line) {
    const { text } = this.desk.file;
    const [from, to] = [0, Infinity].map((column) => offsetOf(text, { line, column }));
    this.#editor?.goTo(from, to);
  }

  /** @param {number} offset */
  async #complete(offset) {
    const { draft } = this.desk.reader;
    const { suggestions } = await ask("suggestions", { ...draft, ...placeOf(draft.text, offset) });
    if (!suggestions.length) return null;
    return { from: offsetOf(draft.text, suggestions[0].start), to: offset, options: suggestions };
  }

  /** @param {number} offset */
  async #explain(offset) {
    const { draft } = this.desk.reader;
    const { explanation } = await ask("explanation", { ...draft, ...placeOf(draft.text, offset) });
    if (!explanation) return null;
    const { title, doc, sentence, start, end } = explanation;
    const card = html(
      "div",
      { class: "explanation" },
      title && html("strong", {}, title),
      doc && html("div", {}, withCode(doc)),
      sentence && html("em", {}, sentence),
    );
    return { from: offsetOf(draft.text, start), to: offsetOf(draft.text, end), card };
  }

  #showMistakes() {
    const { reader, file } = this.desk;
    const { mistakes, judged: text } = reader;
    /** @param {Mistake} mistake */
    const fixOf = ({ fix }) =>
      fix ? () => file.text === text && this.desk.change(replaced(text, fix)) : undefined;
    const marks = mistakes.map((each) => ({
      from: offsetOf(text, each.start),
      to: offsetOf(text, each.end),
      severity: each.severity,
      message: [each.message, each.hint].filter(Boolean).join("\n"),
      fix: fixOf(each),
    }));
    if (text === file.text) this.#editor?.mark(marks);
    const rows = mistakes.map(({ start, severity, message, hint }, at) => {
      const { from, to, fix } = marks[at];
      return html(
        "li",
        { class: severity },
        button(`Line ${start.line + 1}`, () => this.#editor?.goTo(from, to), { class: "link" }),
        html("span", {}, withCode(message), hint && html("small", {}, withCode(hint))),
        fix && button("Fix it", fix),
      );
    });
    const trouble = alertBox();
    const mend = async () => {
      const mended = await ask("mended", reader.draft);
      if (file.text === text) this.desk.change(mended.text);
    };
    const all = button("Follow all hints", () => reporting(trouble, mend));
    const canMend = reader.hasHints;
    fill(this.#mistakes, rows, canMend && html("li", {}, all, trouble));
  }

  #showChanges() {
    const { book, isSound } = this.desk.reader;
    this.#changes.classList.toggle("stale", !isSound);
    if (!book?.is_variant) return fill(this.#changes);
    const changed = drawDifferences(book.differences);
    const nothing = html("p", {}, "Nothing yet. Choose a sentence of the rulebook to change it.");
    fill(this.#changes, html("h2", {}, "What is different"), changed.length ? changed : nothing);
  }
}
