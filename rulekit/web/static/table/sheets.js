// Draws a var that has a value for each key as a sheet: a row for each key, a column for each player.

import { html } from "../common/dom.js";
import { seatPicture } from "./pieces.js";
import { formOfVar, isSet, valueContent } from "./values.js";

export function drawSheets(scene) {
  const { view } = scene;
  const isShown = (name) => !["hidden", "pawn"].includes(formOfVar(scene, name));
  return [
    ...Object.keys(view.tables)
      .filter(isShown)
      .map((name) => sheet(scene, name, [view])),
    ...Object.keys(view.players[0].tables)
      .filter(isShown)
      .map((name) => sheet(scene, name, view.players)),
  ];
}

function sheet(scene, name, holders) {
  const { look } = scene;
  const isShared = holders[0] === scene.view;
  const heading = (holder) =>
    html(
      "th",
      { scope: "col" },
      !isShared && [seatPicture(scene, holder.seat), html("span", {}, scene.nameOf(holder.seat))],
    );
  const cell = (holder, key) => {
    const value = holder.tables[name][key];
    const isOwn = !isShared && holder.seat === scene.seat;
    return html(
      "td",
      { class: isOwn && "own", "data-value": JSON.stringify(value) },
      isSet(value) && (value === true ? "✓" : valueContent(scene, value)),
    );
  };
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
