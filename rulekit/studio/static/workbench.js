// One file, with its rulebook, its text and a live table side by side.

import { fill, html } from "../../web/static/common/dom.js";
import { BookPane } from "./book-pane.js";
import { FilePane } from "./file-pane.js";
import { FindingsPanel } from "./findings.js";
import { LiveTable } from "./live-table.js";
import { note, recalled } from "./notes.js";
import { OpenFile } from "./open-file.js";
import { alertBox, button, playersMenu, reporting } from "./parts.js";
import { showParty } from "./party.js";
import { Reader } from "./reader.js";

const STATES = {
  new: "It gets a file with its first rule",
  saved: "Saved",
  saving: "Saving…",
  failed: "Not saved yet",
  conflict: "Not saved yet",
  gone: "Not on the disk",
};
const PANES = ["Rulebook", "File", "Table"];
const UNDO_STEPS = 20;
const NAME_LINE = /^name:.*$/m;
const ROOM_FOR_THREE_PX = 1400;

/**
 * What the panes share.
 * @typedef {object} Desk
 * @property {OpenFile} file
 * @property {Reader} reader
 * @property {AbortSignal} closed
 * @property {(text: string) => void} change As one step that can be undone.
 * @property {(text: string, title: string) => Promise<void>} begin The same, for the first rule.
 * @property {(line: number) => void} showLine
 */

/** @param {OpenFile} file */
function drawBanner(file) {
  const [banner, trouble] = [html("div", { class: "banner", role: "alert" }), alertBox()];
  let told = "";
  /** @param {boolean} keepsMine */
  const settle = (keepsMine) => () =>
    reporting(trouble, async () => {
      told = `The other text is kept as ${await file.settle(keepsMine)}.`;
      draw();
    });
  const dismiss = () => {
    told = "";
    draw();
  };
  const draw = () => {
    const messages = {
      conflict: [
        "Another program has changed this file, and so have you. Whichever you choose, the other is kept as a copy.",
        button("Keep mine", settle(true)),
        button("Take the other", settle(false)),
        trouble,
      ],
      failed: `${file.trouble} What you write is kept in this browser, and saved as soon as it can be.`,
      gone: "This file has been deleted or moved. If you change it here, it is written again.",
    };
    const { state } = file;
    const isTrouble = state === "conflict" || state === "failed" || state === "gone";
    fill(banner, isTrouble ? messages[state] : told && [told, button("OK", dismiss)]);
  };
  file.addEventListener("state", draw);
  draw();
  return banner;
}

/**
 * @param {HTMLElement[]} panes
 * @param {() => void} changed
 */
function paneSwitches(panes, changed) {
  /** @type {number[]} The latest last. */
  let open = [];
  /** @param {number[]} wanted */
  const show = (wanted) => {
    open = wanted.slice(innerWidth < ROOM_FOR_THREE_PX ? -2 : 0);
    for (const [at, pane] of panes.entries()) {
      pane.hidden = !open.includes(at);
      switches[at].ariaPressed = String(!pane.hidden);
    }
    changed();
  };
  /** @param {number} at */
  const toggle = (at) => {
    const others = open.filter((each) => each !== at);
    show(open.includes(at) && others.length ? others : [...others, at]);
  };
  const switches = PANES.map((name, at) => button(name, () => toggle(at), { class: "switch" }));
  /** @param {number} at */
  const reveal = (at) => open.includes(at) || toggle(at);
  return { switches, show, reveal, shown: () => open };
}

/**
 * @param {HTMLElement} page
 * @param {{path: string, fresh?: string, hasEditor: boolean, closed: AbortSignal}} what
 */
export async function openWorkbench(page, { path, fresh, hasEditor, closed }) {
  const file = new OpenFile(path, closed);
  const reader = new Reader(file, closed);
  const showPath = () => {
    if (!closed.aborted) history.replaceState(null, "", `#file/${encodeURIComponent(file.path)}`);
  };
  file.addEventListener("path", showPath);
  await file.open(fresh);
  if (closed.aborted) return;
  /** @type {{before: string, after: string}[]} */
  let changes = file.isNew ? [] : (recalled(`changes.${file.path}`) ?? []);
  /** @param {typeof changes} all */
  const remember = (all) => {
    changes = all.slice(-UNDO_STEPS);
    note(`changes.${file.path}`, changes);
  };
  /** @type {Desk} */
  const desk = {
    file,
    reader,
    closed,
    change(text) {
      remember([...changes, { before: file.text, after: text }]);
      file.edit(text);
    },
    async begin(text, title) {
      const blank = file.text;
      await file.name(text, title);
      const [name] = NAME_LINE.exec(file.text) ?? [""];
      remember([{ before: blank.replace(NAME_LINE, () => name), after: file.text }]);
      drawBar();
    },
    showLine(line) {
      panes.reveal(PANES.indexOf("File"));
      text.goToLine(line);
    },
  };
  const [book, text, table] = [new BookPane(desk), new FilePane(desk), new LiveTable(desk)];
  const findings = new FindingsPanel(desk);
  const elements = [book.element, text.element, table.element];
  const panes = paneSwitches(elements, () => {
    note(`panes.${file.path}`, panes.shown());
    table.wake();
  });
  const [title, state] = [html("h1"), html("small", { role: "status" })];
  const undo = button("Undo", () => {
    const last = changes.at(-1);
    remember(changes.slice(0, -1));
    if (last) file.edit(last.before);
  });
  const quiet = { class: "action quiet" };
  const measure = button("", () => findings.run("measured", measure.textContent ?? ""), quiet);
  const review = button("Review", () => findings.run("reviewed", "Review"), quiet);
  const play = button("Play it", () => showParty(desk), { class: "action" });
  const party = html("span");
  reader.players = recalled(`players.${file.path}`);
  /** @param {number} players */
  const setPlayers = (players) => {
    reader.players = players;
    note(`players.${file.path}`, players);
    reader.look();
  };
  reader.addEventListener("book", () => {
    const { book } = reader;
    fill(party, book && playersMenu(book.player_range, book.players, setPlayers));
  });
  const drawBar = () => {
    const name = reader.book?.own_title ?? file.path;
    const isVariant = reader.book?.is_variant ?? /^variant_of:/m.test(file.text);
    document.title = `${name} – rulekit studio`;
    fill(title, name, isVariant && reader.book && html("span", {}, ` for ${reader.book.title}`));
    fill(state, file.isNew ? "" : `${file.path} · `, STATES[file.state]);
    fill(measure, isVariant ? "What does it change?" : "How does it play?");
    // What has been typed since is undone in the editor.
    undo.hidden = changes.at(-1)?.after !== file.text;
    const hasErrors = reader.mistakes.some(({ severity }) => severity === "error");
    for (const each of [measure, review, play])
      each.disabled = !reader.book || (hasErrors && !reader.isSound);
    measure.disabled ||= file.isNew;
  };
  for (const kind of ["state", "text", "path"]) file.addEventListener(kind, drawBar);
  for (const kind of ["book", "mistakes"]) reader.addEventListener(kind, drawBar);
  const home = html(
    "a",
    { href: "#", "aria-label": "All games and files" },
    html("img", { src: "/static/common/icon.svg", alt: "" }),
  );
  fill(
    page,
    html(
      "header",
      { class: "bar" },
      home,
      html("div", {}, title, state),
      undo,
      party,
      html("nav", { "aria-label": "Panes" }, panes.switches),
      measure,
      review,
      play,
    ),
    drawBanner(file),
    findings.element,
    html("main", { class: "panes" }, elements),
  );
  const usual = /^variant_of:/m.test(file.text) ? [1, 0] : [1, 2];
  panes.show(file.isNew ? usual : (recalled(`panes.${file.path}`) ?? usual));
  drawBar();
  await text.open(hasEditor);
  reader.look();
}
