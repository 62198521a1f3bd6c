// The buttons under the table: actions, and the choices that have no place on it.

/** @import { Choice, Value } from "#formats" */
/** @import { Child, Classes } from "../common/dom.js" */
/** @import { Path } from "./picker.js" */
/** @import { Scene } from "./scene.js" */
import { framed, picture } from "../common/art.js";
import { html } from "../common/dom.js";
import { capitalised } from "../common/text.js";
import { isPictured, seatPicture, valueDrawing } from "./pieces.js";
import { seatIn } from "./view.js";

/** @typedef {{paths: Path[], action?: string, cancels?: boolean}} Meaning */
/** @typedef {Map<string, Meaning>} Meanings What pressing each `data-button` means. */

/** @param {Scene} scene */
export function drawDock(scene) {
  const { picker, look, view } = scene;
  /** @type {Meanings} */
  const meanings = new Map();
  const big = Object.keys(scene.game.actions).filter((name) => look.actions[name].style === "big");
  const asked = (picker.offers.length > 0 && view.question?.actions) || [];
  // Those that can't be made come too, if they choose nothing, so that the buttons keep their places.
  const names = [...new Set([...big, ...asked])].sort(
    (a, b) => Number(a === "pass") - Number(b === "pass"),
  );
  const groups = names.map((name) => drawAction(scene, meanings, name));
  const cancel =
    picker.hasBegun &&
    button(
      meanings,
      "cancel:",
      { paths: [], cancels: true },
      { classes: ["quiet", "cancel"], label: "Start the move again" },
      "✕",
    );
  return { elements: scene.seat === null ? [] : [groups, cancel], meanings };
}

/**
 * @param {Meanings} meanings
 * @param {string} id
 * @param {Meaning} meaning
 * @param {{classes: Classes, label?: string}} appearance
 * @param {Child[]} children
 */
function button(meanings, id, meaning, { classes, label }, ...children) {
  meanings.set(id, meaning);
  const isLit = meaning.paths.length > 0;
  const attributes = {
    type: "button",
    class: ["action", ...classes, isLit ? "lit" : "dim"],
    "data-button": id,
    "aria-label": label,
    "aria-description": !isLit && "not now",
  };
  return html("button", attributes, children);
}

/**
 * @param {Scene} scene
 * @param {Meanings} meanings
 * @param {string} name
 */
function drawAction(scene, meanings, name) {
  const { picker, look } = scene;
  const paths = picker.paths.filter((path) => path.offer.action === name);
  const label = capitalised(look.label(name));
  const isBig = look.actions[name].style === "big";
  const own = look.hasOwnArt(name) ? scene.ownerColour(scene.seat) : undefined;
  const colour = look.actions[name].colour ?? own ?? "currentColor";
  /** @param {Path[]} ready */
  const whole = (ready, text = label) =>
    button(
      meanings,
      name,
      { action: name, paths: ready },
      { classes: [isBig && "big", name === "pass" && "quiet"] },
      (look.hasPicture(name) || name === "pass") && picture(look, name, colour),
      html("span", {}, text),
    );
  if (paths.some((path) => path.items))
    return whole(picker.filled(name), `${label} ${picker.basket.length || "none"}`);
  const open = paths.flatMap((path) => (path.choice ? [{ ...path, choice: path.choice }] : []));
  if (open.length) return drawOptions(scene, meanings, label, open);
  const isPlain = !scene.game.actions[name]?.choices.length && !picker.isNarrowed;
  return (paths.length > 0 || isPlain || isBig) && whole(paths);
}

/**
 * A button for each value of an action's next choice that can't be tapped on the table.
 * @param {Scene} scene
 * @param {Meanings} meanings
 * @param {string} label
 * @param {(Path & {choice: Choice})[]} open
 */
function drawOptions(scene, meanings, label, open) {
  /** @type {Map<string, typeof open>} */
  const byWord = new Map();
  for (const path of open) {
    if (path.keys.some((key) => !key.includes("=") && scene.keysDrawn.has(key))) continue;
    byWord.set(path.choice.word, [...(byWord.get(path.choice.word) ?? []), path]);
  }
  if (!byWord.size) return null;
  const { offer, step, choice } = open[0];
  const made = offer.choices.slice(0, step).map((each) => scene.named(each.label));
  const title =
    [label, ...made].join(" ") +
    (offer.choices.length > 1 ? `: which ${scene.look.label(choice.name)}?` : "");
  const options = [...byWord].map(([word, paths]) => {
    const text = scene.named(paths[0].choice.label);
    return button(
      meanings,
      `${offer.action} ${step} ${word}`,
      { paths },
      { classes: ["option"], label: text },
      content(scene, paths[0].choice.value, text),
    );
  });
  return html(
    "div",
    { class: "options", role: "group", "aria-label": title },
    html("span", { class: "caption", "aria-hidden": "true" }, title),
    options,
  );
}

/**
 * @param {Scene} scene
 * @param {Value} value
 * @param {string} text
 */
function content(scene, value, text) {
  const seat = seatIn(value);
  if (seat !== null) return [seatPicture(scene, seat), html("span", {}, text)];
  return isPictured(scene, value) ? framed(valueDrawing(scene, value)) : html("span", {}, text);
}
