// The buttons under the table: actions, and the choices that have no place on it.

import { framed, hasOwnArt, hasPicture, picture } from "../common/art.js";
import { capitalised, html } from "../common/dom.js";
import { seatPicture, valueDrawing } from "./pieces.js";

// Gives the elements, and for each `data-button` what pressing it means.
export function drawDock(scene) {
  const { choosing, look, view } = scene;
  const meanings = new Map();
  const button = (id, meaning, { classes = [], label }, ...children) => {
    meanings.set(id, meaning);
    const isLit = Boolean(meaning.paths?.length);
    const attributes = {
      type: "button",
      class: ["action", ...classes, isLit ? "lit" : "dim"],
      "data-button": id,
    };
    return html(
      "button",
      { ...attributes, "aria-label": label, "aria-description": !isLit && "not now" },
      children,
    );
  };
  const isBig = (name) => look.settings("actions", name).as === "big";
  const big = Object.keys(scene.game.actions).filter(isBig);
  const asked = choosing.offers.length ? view.question.actions : [];
  // Those that can't be made come too, if they choose nothing, so that the buttons keep their places.
  const names = [...new Set([...big, ...asked])].sort((a, b) => (a === "pass") - (b === "pass"));

  const groups = names.map((name) => {
    const paths = choosing.paths.filter((path) => path.offer.action === name);
    const label = capitalised(look.label(name));
    const colour =
      look.given(name) ?? (hasOwnArt(look, name) ? scene.colourOf(scene.seat) : "currentColor");
    const art = (hasPicture(look, name) || name === "pass") && picture(look, name, colour);
    const whole = (ready, text = label) =>
      button(
        name,
        { action: name, paths: ready },
        { classes: [isBig(name) && "big", name === "pass" && "quiet"] },
        art,
        html("span", {}, text),
      );
    if (paths.some((path) => path.items))
      return whole(choosing.filled(name), `${label} ${choosing.basket.length || "none"}`);
    const open = paths.filter((path) => path.choice);
    if (!open.length) {
      const isPlain = !scene.game.actions[name]?.choices.length && !choosing.isNarrowed;
      return (paths.length > 0 || isPlain || isBig(name)) && whole(paths);
    }
    const isOnTable = (path) =>
      path.keys.some((key) => !key.includes("=") && scene.keysDrawn.has(key));
    const byWord = new Map();
    for (const path of open.filter((each) => !isOnTable(each))) {
      byWord.set(path.choice.word, [...(byWord.get(path.choice.word) ?? []), path]);
    }
    if (!byWord.size) return null;
    const { offer, step, choice } = open[0];
    const made = offer.choices.slice(0, step).map((each) => scene.named(each.label));
    const title =
      [label, ...made].join(" ") +
      (offer.choices.length > 1 ? `: which ${look.label(choice.name)}?` : "");
    const option = ([word, same]) => {
      const text = scene.named(same[0].choice.label);
      return button(
        `${name} ${step} ${word}`,
        { paths: same },
        { classes: ["option"], label: text },
        content(scene, same[0].choice.value, text),
      );
    };
    return html(
      "div",
      { class: "options", role: "group", "aria-label": title },
      html("span", { class: "caption", "aria-hidden": "true" }, title),
      [...byWord].map(option),
    );
  });
  const cancel =
    choosing.hasBegun &&
    button(
      "cancel:",
      { cancels: true },
      { classes: ["quiet", "cancel"], label: "Start the move again" },
      "✕",
    );
  return { elements: scene.seat === null ? [] : [groups, cancel], meanings };
}

function content(scene, value, text) {
  if (value?.seat != null) return [seatPicture(scene, value.seat), html("span", {}, text)];
  const isPictured =
    typeof value === "string" && (hasPicture(scene.look, value) || scene.look.colour(value));
  return isPictured ? framed(valueDrawing(scene, value)) : html("span", {}, text);
}
