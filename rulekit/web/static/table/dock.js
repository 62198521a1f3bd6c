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
  const meanings = new Map([["cancel:", { paths: [], cancels: true }]]);
  const big = Object.keys(scene.game.actions).filter((name) => look.actions[name].style === "big");
  const asked = (picker.offers.length > 0 && view.question?.actions) || [];
  // Those that can't be made come too, if they choose nothing, so that the buttons keep their places.
  const names = [...new Set([...big, ...asked])].sort(
    (a, b) => Number(a === "pass") - Number(b === "pass"),
  );
  /** @param {string[]} some */
  const drawn = (some) => some.map((name) => drawAction(scene, meanings, name));
  const others = drawn(names.filter((name) => !big.includes(name)));
  // What is to be grabbed has a place of its own, which no other button can push it from.
  const elements = big.length
    ? [html("div", { class: "grabs" }, drawn(big)), html("div", { class: "rest" }, others)]
    : others;
  const attributes = { type: "button", class: "action quiet", "data-button": "cancel:" };
  const cancel =
    picker.hasBegun && html("button", { ...attributes, "aria-label": "Start the move again" }, "✕");
  return { elements: scene.seat === null ? [] : elements, cancel, meanings };
}

/**
 * @param {Scene} scene
 * @param {Meanings} meanings
 * @param {Meaning & {id: string, classes: Classes, label?: string}} button
 * @param {Child[]} children
 */
function button(scene, meanings, { id, classes, label, ...meaning }, ...children) {
  meanings.set(id, meaning);
  const isLit = meaning.paths.length > 0;
  const attributes = {
    type: "button",
    class: ["action", ...classes, isLit ? "lit" : "dim"],
    "data-button": id,
    "data-meaning": isLit && id,
    "aria-label": label,
    "aria-description": !isLit && "not now",
  };
  return html("button", attributes, children, scene.drawGain(meaning.paths));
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
  const isQuiet = name === "pass" || look.actions[name].style === "risky";
  const own = look.hasOwnArt(name) ? scene.ownerColour(scene.seat) : undefined;
  const colour = look.actions[name].colour ?? own ?? "currentColor";
  /** @param {Path[]} ready */
  const whole = (ready, text = label) => {
    const classes = [isBig && "big", isQuiet && "quiet", text !== label && "counting"];
    return button(
      scene,
      meanings,
      { id: name, action: name, paths: ready, classes },
      (look.hasPicture(name) || name === "pass") && picture(look, name, colour),
      html("span", {}, text),
    );
  };
  if (picker.isUnsure && paths.length) {
    const sure = { id: `${name} sure:`, action: name, paths, classes: [] };
    return button(scene, meanings, sure, `Yes, ${look.label(name)}`);
  }
  const several = paths.find((path) => path.items);
  if (several) {
    const count = picker.basket.length;
    const text = several.wanted ? `${count} of ${several.wanted}` : count || "none";
    return whole(picker.filled(name), `${label} ${text}`);
  }
  const open = paths.flatMap((path) => (path.choice ? [{ ...path, choice: path.choice }] : []));
  if (open.length) return drawOptions(scene, meanings, label, open);
  const isPlain = name !== "pass" && !scene.game.actions[name].choices.length && !picker.isNarrowed;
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
  /** @type {(path: Path, byField: boolean) => boolean} */
  const isOnTable = ({ keys }, byField) =>
    keys.some((key) => (byField || !key.includes("=")) && scene.keysDrawn.has(key));
  if (open.every((path) => isOnTable(path, true))) return null;
  /** @type {Map<string, typeof open>} */
  const byWord = new Map();
  for (const path of open.filter((each) => !isOnTable(each, false)))
    byWord.set(path.choice.word, [...(byWord.get(path.choice.word) ?? []), path]);
  const { offer, step, choice } = open[0];
  const made = offer.choices.slice(0, step).map((each) => scene.named(each.label));
  const title =
    [label, ...made].join(" ") +
    (offer.choices.length > 1 ? `: which ${scene.look.label(choice.name)}?` : "");
  const options = [...byWord].map(([word, paths]) => {
    const text = scene.named(paths[0].choice.label);
    return button(
      scene,
      meanings,
      {
        id: `${offer.action} ${step} ${word}`,
        paths,
        classes: ["option", seatIn(paths[0].choice.value) !== null && "person"],
        label: text,
      },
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
