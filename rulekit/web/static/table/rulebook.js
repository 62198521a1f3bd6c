// The rules panel: what a player needs first, and the rules as written on request.

/** @import { Item, Section } from "#formats" */
import { complaint, readRules } from "../common/api.js";
import { byId, dialogById, fill, html } from "../common/dom.js";

const FOR_PLAYERS = ["variants", "actions", "ending", "options"];

/** @param {Item} item */
function item({ title, text, passages, marks }) {
  const code = passages.map(({ label, code }) => [
    label && html("small", {}, label),
    html("pre", {}, code),
  ]);
  return html(
    "li",
    {},
    title && html("strong", {}, title),
    " ",
    text,
    marks.map((mark) => html("em", {}, ` (${mark})`)),
    code.length > 0 && html("details", {}, html("summary", {}, "As written"), code),
  );
}

/** @param {string} token */
export async function showRules(token) {
  const page = byId("rules-text");
  dialogById("rules").showModal();
  try {
    const book = await readRules(token);
    /** @param {Section} section */
    const section = ({ key, title, items }) =>
      html(
        "details",
        { open: FOR_PLAYERS.includes(key) },
        html("summary", {}, html("h3", {}, title)),
        html("ul", {}, items.map(item)),
      );
    /** @param {Section} section */
    const order = ({ key }) =>
      FOR_PLAYERS.includes(key) ? FOR_PLAYERS.indexOf(key) : FOR_PLAYERS.length;
    const sections = book.sections.sort((a, b) => order(a) - order(b));
    fill(
      page,
      html("h2", {}, book.title),
      html("p", {}, book.about),
      html("p", {}, book.audience),
      sections.map(section),
    );
  } catch (error) {
    fill(page, html("p", {}, complaint(error)));
  }
}
