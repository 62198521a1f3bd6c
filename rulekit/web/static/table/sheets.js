// Draws a var that has a value for each key as a sheet: a row for each key, a column for each player.

/** @import { Vars } from "#formats" */
/** @import { Scene } from "./scene.js" */
import { html } from "../common/dom.js";
import { seatPicture } from "./pieces.js";
import { valueContent } from "./values.js";
import { holdersOf, isSet } from "./view.js";

/** @typedef {Vars & {seat: number | null}} Holder */

/** @param {Scene} scene */
export function drawSheets(scene) {
  const [table, ...players] = holdersOf(scene.view);
  return [[table], players].flatMap((holders) =>
    Object.keys(holders[0].tables)
      .filter((name) => !["hidden", "pawn"].includes(scene.look.vars[name].style ?? ""))
      .map((name) => sheet(scene, name, holders)),
  );
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {Holder[]} holders
 */
function sheet(scene, name, holders) {
  const { look } = scene;
  /** @param {Holder} holder */
  const heading = ({ seat }) =>
    html(
      "th",
      { scope: "col" },
      seat !== null && [seatPicture(scene, seat), html("span", {}, scene.nameOf(seat))],
    );
  /** @type {(holder: Holder, key: string) => HTMLElement} */
  const cell = (holder, key) => {
    const value = holder.tables[name][key];
    const isOwn = holder.seat !== null && holder.seat === scene.seat;
    return html(
      "td",
      { class: isOwn && "own", "data-value": JSON.stringify(value) },
      isSet(value) && (value === true ? "✓" : valueContent(scene, value)),
    );
  };
  /** @param {string} key */
  const row = (key) => {
    const label = key
      .split(" ")
      .map((word) => look.label(word))
      .join(", ");
    const thing = scene.thing(
      { id: `row:${name}:${key}`, keys: [`row:${key}`], words: [key], label },
      label,
    );
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, thing),
      holders.map((holder) => cell(holder, key)),
    );
  };
  return html(
    "table",
    { class: "sheet" },
    html(
      "thead",
      {},
      html("tr", {}, html("th", { scope: "col" }, look.label(name)), holders.map(heading)),
    ),
    html("tbody", {}, Object.keys(holders[0].tables[name]).map(row)),
  );
}
