// Draws a var that has a value for each key as a sheet: a box for each key, with each player's value.

/** @import { Vars } from "#formats" */
/** @import { Scene } from "./scene.js" */
import { html } from "../common/dom.js";
import { valueContent } from "./values.js";
import { holdersOf, isSet } from "./view.js";

/** @typedef {Vars & {seat: number | null}} Holder */

/** @param {Scene} scene */
export function drawSheets(scene) {
  const [table, ...players] = holdersOf(scene.view);
  return [[table], players].flatMap((holders) =>
    [...new Set(holders.flatMap((holder) => Object.keys(holder.tables)))]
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
  /** @type {(holder: Holder, key: string) => HTMLElement} */
  const entry = ({ seat, tables }, key) => {
    const value = tables[name]?.[key];
    return html(
      "b",
      { style: { "--seat": scene.ownerColour(seat) }, "data-value": JSON.stringify(value) },
      value === undefined && "?",
      isSet(value) && (value === true ? "✓" : valueContent(scene, value)),
    );
  };
  /** @param {string} key */
  const box = (key) => {
    const title = key
      .split(" ")
      .map((word) => look.label(word))
      .join(", ");
    const spoken = holders
      .filter(({ tables }) => isSet(tables[name]?.[key]))
      .map(({ seat, tables }) =>
        [seat === null ? [] : scene.nameOf(seat), scene.words(tables[name][key])].flat().join(" "),
      );
    const label = [title, ...spoken].join(", ");
    return scene.thing(
      { id: `row:${name}:${key}`, keys: [`row:${key}`], words: [key], label },
      html("span", { class: "title" }, look.icon(key), title),
      html(
        "span",
        { class: "entries" },
        holders.map((holder) => entry(holder, key)),
      ),
    );
  };
  const keys = new Set(holders.flatMap((holder) => Object.keys(holder.tables[name] ?? {})));
  return html(
    "div",
    { class: "sheet", role: "group", "aria-label": look.label(name) },
    html("span", { class: "caption", "aria-hidden": "true" }, look.label(name)),
    [...keys].map(box),
  );
}
