// Draws vars and open dice: as labelled chips, large, or as seeds.

/** @import { Value, VarLook, Vars } from "#formats" */
/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "./scene.js" */
import { framed, lettering, picture } from "../common/art.js";
import { html, svg } from "../common/dom.js";
import { INK } from "../common/look.js";
import { drawDie, drawPiece, isPictured, valueDrawing } from "./pieces.js";
import { isSet, pieceIn, placeIn, seatIn } from "./view.js";

const SEED_COLOURS = ["#e9c46a", "#f4a261", "#e76f51", "#8ab17d", "#7fb7d6", "#f1e6d0"];
const MOST_SEEDS = 30;
const GOLDEN_ANGLE = 2.39996;

/** @typedef {{name: string, value: Value, label: string, style: VarLook["style"]}} ShownVar */

/** @type {(scene: Scene, shown: {label: string, value: Value}) => string} */
export const described = (scene, { label, value }) =>
  label + (value === true ? "" : ` ${scene.words(value)}`);

/**
 * The vars of a slot or a piece that are to be drawn, with those that have keys spread out.
 * @param {Scene} scene
 * @param {Partial<Vars> & {text?: string}} holder
 * @returns {ShownVar[]}
 */
export function varsOf({ look }, { vars = {}, tables = {}, text }) {
  /** @type {(name: string, value: Value, ...keys: string[]) => ShownVar} */
  const shown = (name, value, ...keys) => {
    const label = [name, ...keys].map((word) => look.label(word)).join(" ");
    return { name, value, label, style: look.vars[name].style };
  };
  const single = Object.entries(vars).map(([name, value]) => shown(name, value));
  const keyed = Object.entries(tables).flatMap(([name, rows]) =>
    Object.entries(rows).map(([key, value]) => shown(name, value, ...key.split(" "))),
  );
  // A card with a title has no room for a count of nothing.
  return [...single, ...keyed].filter(
    ({ value, style }) => isSet(value) && style !== "hidden" && (value !== 0 || text === undefined),
  );
}

/** @param {number} count */
export function seeds(count) {
  const shown = Math.min(Math.max(count, 0), MOST_SEEDS);
  const spread = Math.min(10.5, 29 / Math.sqrt(shown || 1));
  const drawn = Array.from({ length: shown }, (_, at) => {
    const [reach, angle] = [spread * Math.sqrt(at + 0.4), at * GOLDEN_ANGLE];
    return svg("circle", {
      cx: (50 + reach * Math.cos(angle)).toFixed(1),
      cy: (42 + reach * Math.sin(angle)).toFixed(1),
      r: 8,
      fill: SEED_COLOURS[at % SEED_COLOURS.length],
      stroke: "#0006",
    });
  });
  const plate = svg("rect", { x: 28, y: 70, width: 44, height: 30, rx: 15, fill: "#fffdf8" });
  return framed(drawn, plate, lettering(String(count), INK, { y: 85, size: 26, width: 40 }));
}

/**
 * @param {Scene} scene
 * @param {Value} value
 * @returns {Child}
 */
export function valueContent(scene, value) {
  const piece = pieceIn(value);
  if (piece) return drawPiece(scene, piece);
  if (seatIn(value) !== null) return [framed(valueDrawing(scene, value)), scene.words(value)];
  return isPictured(scene, value) ? framed(valueDrawing(scene, value)) : scene.words(value);
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {Value} value
 * @param {number | null} owner
 */
export function drawVar(scene, name, value, owner) {
  const { look } = scene;
  const { style } = look.vars[name];
  const label = look.label(name);
  const spoken = { role: "img", "aria-label": described(scene, { label, value }) };
  const content = { "data-value": JSON.stringify(value) };
  const counted = style === "count" && typeof value === "number" && seeds(value);
  if (style === "big" || counted) {
    const shown = counted || (isSet(value) && valueContent(scene, value));
    return html(
      "div",
      { class: ["big-value", style], ...spoken },
      html(
        "b",
        { ...content, class: typeof shown === "string" && shown.length > 3 && "long" },
        shown,
      ),
      html("span", { class: "caption" }, label),
    );
  }
  if (style === "hidden" || style === "pawn" || !isSet(value)) return null;
  if (style === "picture") {
    const drawn = picture(look, name, scene.ownerColour(owner));
    return html("div", { class: "emblem", ...spoken }, drawn);
  }
  if (!style && scene.zoneOfSlot.has(placeIn(value))) return null;
  return html(
    "div",
    { class: "chip", ...spoken },
    label,
    value !== true && html("b", content, valueContent(scene, value)),
  );
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {Value} value
 */
export function drawOpenDie(scene, name, value) {
  const { style } = scene.look.vars[name];
  if (style === "hidden") return null;
  const id = `die:${name}`;
  const label = `${scene.look.label(name)}: ${value === null ? "not rolled" : scene.words(value)}`;
  return scene.thing(
    { id, keys: [id], label, classes: ["open-die", style === "big" && "big"] },
    drawDie(scene, value),
  );
}

/**
 * @param {Scene} scene
 * @param {ShownVar[]} vars
 */
export function badges(scene, vars) {
  const { look } = scene;
  const drawn = vars.map(({ name, value, label }) => {
    const isSymbol = typeof value === "string";
    const style = { "--tint": isSymbol ? look.colour(value) : null };
    const text = isSymbol && !look.hasPicture(value) ? scene.words(value) : null;
    const content = value === true ? label : (text ?? valueContent(scene, value));
    return html("span", { class: "badge", style, title: look.label(name) }, content);
  });
  return drawn.length > 0 && html("span", { class: "badges" }, drawn);
}
