// Small things that every pane uses.

/** @import { Difference } from "#formats" */
/** @import { Attributes, Child } from "../../web/static/common/dom.js" */
import { complaint } from "../../web/static/common/api.js";
import { fill, html } from "../../web/static/common/dom.js";
import { sentence } from "../../web/static/common/text.js";

/**
 * It takes no click while its work is under way, and none that ends a double click.
 * @param {Child} label
 * @param {() => unknown} work
 * @param {Attributes} [attributes]
 */
export function button(label, work, attributes = {}) {
  const made = html("button", { type: "button", class: "small", ...attributes }, label);
  let isBusy = false;
  made.onclick = async ({ detail }) => {
    if (isBusy || (detail > 1 && !("data-repeats" in attributes))) return;
    isBusy = true;
    try {
      await work();
    } finally {
      isBusy = false;
    }
  };
  return made;
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {number} chosen
 * @param {(at: number) => void} changed
 */
export function menu(label, options, chosen, changed) {
  const entries = options.map((words, at) => html("option", { selected: at === chosen }, words));
  const made = html("select", { "aria-label": label }, entries);
  made.onchange = () => changed(made.selectedIndex);
  return made;
}

/**
 * What is typed replaces what the field had. WebKit drops the selection as a click ends.
 * @param {HTMLInputElement} input
 */
export function selectOnEntry(input) {
  let isEntered = false;
  input.onfocus = () => input.select();
  input.onpointerdown = () => {
    isEntered = document.activeElement !== input;
  };
  input.onclick = () => {
    if (isEntered) setTimeout(() => input.select());
  };
}

export const alertBox = () => html("p", { class: "trouble", role: "alert" });

/**
 * @param {HTMLElement} box Is told what goes wrong.
 * @param {() => Promise<unknown>} work
 */
export async function reporting(box, work) {
  fill(box);
  await work().catch((error) => fill(box, complaint(error)));
}

/**
 * A message's `names` are code.
 * @param {string} text
 */
export const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));

/**
 * A mistake's message as a sentence, for where no file is in sight.
 * @param {string} message
 */
export const withoutPlace = (message) =>
  withCode(sentence(message.replace(/^in .*?, line \d+: /, "")));

/** @param {Difference[]} differences */
export function drawDifferences(differences) {
  const tags = /** @type {const} */ ({ new: "ins", gone: "del", same: "span" });
  return differences.map(({ title, lines }) =>
    html(
      "div",
      { class: "difference" },
      html("strong", {}, title),
      lines.map(({ text, depth, state }) =>
        html("p", { style: { "--depth": depth } }, html(tags[state], {}, text)),
      ),
    ),
  );
}

/** @type {(from: number, to: number) => number[]} */
export const between = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

/**
 * Nothing, for a game with one number of players.
 * @param {[number, number]} range
 * @param {number} players
 * @param {(players: number) => void} changed
 */
export function playersMenu(range, players, changed) {
  const counts = between(...range);
  const words = counts.map((count) => `${count} ${count === 1 ? "player" : "players"}`);
  return (
    counts.length > 1 &&
    menu("How many play", words, counts.indexOf(players), (at) => changed(counts[at]))
  );
}

/** @param {number} seat */
export const seatName = (seat) => `Player ${String.fromCharCode(65 + seat)}`;

/**
 * Runs `work` one at a time, and once more if it was asked for meanwhile.
 * @param {() => Promise<unknown>} work
 */
export function singly(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}
