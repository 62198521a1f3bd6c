// Draws vars and open dice: as labelled chips, large, or as seeds.

import { framed, hasPicture, lettering, picture } from "../common/art.js";
import { html, svg } from "../common/dom.js";
import { INK } from "../common/look.js";
import { drawDie, drawPiece, valueDrawing } from "./pieces.js";

const SEED_COLOURS = ["#e9c46a", "#f4a261", "#e76f51", "#8ab17d", "#7fb7d6", "#f1e6d0"];
const MOST_SEEDS = 30;
const GOLDEN_ANGLE = 2.39996;

export const isSet = (value) => value !== null && value !== false;

export const formOfVar = (scene, name) => scene.look.settings("vars", name).as;

export const described = (scene, name, value) =>
  scene.look.label(name) + (value === true ? "" : ` ${scene.words(value)}`);

// Every var of a slot or a piece as [name, value, label], with those that have keys spread out.
export function varsOf(scene, holder) {
  const single = Object.entries(holder.vars ?? {}).map(([name, value]) => [name, value, name]);
  const keyed = Object.entries(holder.tables ?? {}).flatMap(([name, rows]) =>
    Object.entries(rows).map(([key, value]) => [name, value, `${name} ${key}`]),
  );
  return [...single, ...keyed].filter(
    ([name, value]) => isSet(value) && formOfVar(scene, name) !== "hidden",
  );
}

export function seeds(count) {
  const shown = Math.min(Math.max(count, 0), MOST_SEEDS);
  const spread = Math.min(10.5, 29 / Math.sqrt(shown || 1));
  const drawn = Array.from({ length: shown }, (_, at) => {
    const [reach, angle] = [spread * Math.sqrt(at + 0.4), at * GOLDEN_ANGLE];
    const [cx, cy] = [50 + reach * Math.cos(angle), 42 + reach * Math.sin(angle)].map((n) =>
      n.toFixed(1),
    );
    return svg("circle", {
      cx,
      cy,
      r: 8,
      fill: SEED_COLOURS[at % SEED_COLOURS.length],
      stroke: "#0006",
    });
  });
  const plate = svg("rect", { x: 28, y: 70, width: 44, height: 30, rx: 15, fill: "#fffdf8" });
  return framed(drawn, plate, lettering(String(count), INK, { y: 85, size: 26, width: 40 }));
}

export function valueContent(scene, value) {
  if (value?.piece) return drawPiece(scene, value.piece);
  if (value?.seat != null) return [framed(valueDrawing(scene, value)), scene.words(value)];
  const isPictured =
    typeof value === "string" && (hasPicture(scene.look, value) || scene.look.colour(value));
  return isPictured ? framed(valueDrawing(scene, value)) : scene.words(value);
}

export function drawVar(scene, name, value, owner = null) {
  const { look } = scene;
  const form = formOfVar(scene, name);
  const label = look.label(name);
  const spoken = { role: "img", "aria-label": described(scene, name, value) };
  const content = { "data-value": JSON.stringify(value) };
  if (form === "big" || (form === "count" && typeof value === "number")) {
    const shown = form === "count" ? seeds(value) : isSet(value) ? valueContent(scene, value) : "";
    return html(
      "div",
      { class: ["big-value", form], ...spoken },
      html(
        "b",
        { ...content, class: typeof shown === "string" && shown.length > 3 && "long" },
        shown,
      ),
      html("span", { class: "caption" }, label),
    );
  }
  if (form === "hidden" || form === "pawn" || !isSet(value)) return null;
  if (form === "picture") {
    const colour = owner === null ? undefined : scene.colourOf(owner);
    return html("div", { class: "emblem", ...spoken }, picture(look, name, colour));
  }
  if (!form && scene.zoneOfSlot.has(value.place)) return null;
  return html(
    "div",
    { class: "chip", ...spoken },
    label,
    value !== true && html("b", content, valueContent(scene, value)),
  );
}

export function drawOpenDie(scene, name, value) {
  const form = formOfVar(scene, name);
  if (form === "hidden") return null;
  const label = `${scene.look.label(name)}: ${value === null ? "not rolled" : scene.words(value)}`;
  const classes = ["open-die", form === "big" && "big"];
  return scene.thing(
    { id: `die:${name}`, keys: [`die:${name}`], label, classes },
    drawDie(scene, value),
  );
}

export function badges(scene, vars) {
  const badge = ([name, value, label]) => {
    const style = { "--tint": typeof value === "string" ? scene.look.colour(value) : null };
    const text =
      typeof value === "string" && !hasPicture(scene.look, value) ? scene.words(value) : null;
    const content = value === true ? scene.look.label(label) : (text ?? valueContent(scene, value));
    return html("span", { class: "badge", style, title: scene.look.label(name) }, content);
  };
  return vars.length > 0 && html("span", { class: "badges" }, vars.map(badge));
}
