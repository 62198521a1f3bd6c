// The buttons under the table: actions, and the choices that have no place on it.

/** @import { Choice, Value } from "#formats" */
/** @import { Child, Classes } from "../common/dom.js" */
/** @import { Path } from "./picker.js" */
/** @import { Scene } from "./scene.js" */
import { framed, picture } from "../common/art.js";
import { html } from "../common/dom.js";
import { capitalised } from "../common/text.js";
import { drawPiece, isPictured, seatPicture, valueDrawing } from "./pieces.js";
import { turnedTile } from "./tiles.js";
import { pieceIn, seatIn } from "./view.js";

/** @typedef {{paths: Path[], action?: string, cancels?: boolean, narrows?: boolean}} Meaning */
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
  const isOneOfMany = names.filter((name) => optionsOf(scene, name).length > 0).length > 1;
  /** @param {string[]} some */
  const drawn = (some) => some.map((name) => drawAction(scene, meanings, name, isOneOfMany));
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
 * @param {boolean} isOneOfMany Several actions have options, so the action is chosen first.
 */
function drawAction(scene, meanings, name, isOneOfMany) {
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
  const options = optionsOf(scene, name);
  if (options.length && isOneOfMany) {
    const first = { id: `${name} first:`, action: name, paths, narrows: true, classes: [] };
    return button(scene, meanings, first, label);
  }
  if (options.length) return drawOptions(scene, meanings, label, options);
  if (paths.some((path) => path.choice)) return null;
  const isPlain = name !== "pass" && !scene.game.actions[name].choices.length && !picker.isNarrowed;
  return (paths.length > 0 || isPlain || isBig) && whole(paths);
}

/**
 * The paths of an action whose next choice can't be tapped on the table.
 * @param {Scene} scene
 * @param {string} name
 */
function optionsOf({ picker, keysDrawn }, name) {
  /** @type {(path: Path, byField: boolean) => boolean} */
  const isOnTable = ({ keys }, byField) =>
    keys.some((key) => (byField || !key.includes("=")) && keysDrawn.has(key));
  const open = picker.paths.flatMap(({ choice, ...path }) =>
    choice && path.offer.action === name && !path.items ? [{ ...path, choice }] : [],
  );
  const isAllInHand = open.every((path) => isOnTable(path, true));
  return isAllInHand ? [] : open.filter((path) => !isOnTable(path, false));
}

/**
 * A button for each value of the next choice.
 * @param {Scene} scene
 * @param {Meanings} meanings
 * @param {string} label
 * @param {(Path & {choice: Choice})[]} open
 */
function drawOptions(scene, meanings, label, open) {
  /** @type {Map<string, typeof open>} */
  const byWord = new Map();
  for (const path of open)
    byWord.set(path.choice.word, [...(byWord.get(path.choice.word) ?? []), path]);
  const { offer, step, choice } = open[0];
  const made = offer.choices.slice(0, step).map((each) => scene.named(each.label));
  const which = `which ${scene.look.label(choice.name)}?`;
  const title = offer.choices.length > 1 ? `${[label, ...made].join(" ")}: ${which}` : label;
  // Once a move is begun, the status says what is to be chosen.
  const caption = scene.picker.isNarrowed ? null : title;
  const options = [...byWord].map(([word, paths]) => {
    const { label: words, value } = paths[0].choice;
    const tile = turnedTile(scene, paths[0]);
    const piece = tile ?? (paths[0].isInStack ? pieceIn(value) : null);
    const text = tile ? `turned by ${words}` : scene.named(words);
    return button(
      scene,
      meanings,
      {
        id: `${offer.action} ${step} ${word}`,
        paths,
        classes: ["option", seatIn(paths[0].choice.value) !== null && "person"],
        label: text,
      },
      piece ? drawPiece(scene, piece) : content(scene, value, text),
    );
  });
  return html(
    "div",
    { class: "options", role: "group", "aria-label": title },
    caption && html("span", { class: "caption", "aria-hidden": "true" }, caption),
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
