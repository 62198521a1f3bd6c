// Draws a pile: as a stack, a row, or only a count.

import { html } from "../common/dom.js";
import { drawPiece, formIn, pieceName } from "./pieces.js";
import { pieceKey, positionKey } from "./scene.js";
import { badges, described, varsOf } from "./values.js";

const LONGEST_SHARED_ROW = 13;
const LONGEST_FAN = 13;

export function pileForm(scene, zone) {
  if (scene.choosing.needsPiecesOf(zone)) return "row";
  const given = scene.look.settings("zones", zone.name).as;
  if (["stack", "row", "count"].includes(given)) return given;
  const isLong = zone.owner === null && zone.pieces.length > LONGEST_SHARED_ROW;
  const isFaceDown =
    zone.seen_by === "nobody" && zone.pieces.slice(0, -1).every((piece) => piece.hidden);
  return isLong || isFaceDown ? "stack" : "row";
}

export function pieceInPile(scene, zone, position, style, ...extra) {
  const lifted = scene.looks.get(positionKey(zone.id, position));
  const piece = lifted && !lifted.hidden ? lifted : zone.pieces[position];
  const id = positionKey(zone.id, position);
  const own = zone.pieces[position];
  const fields = zone.owner === scene.seat && !own.hidden ? Object.entries(own.fields) : [];
  const keys = [
    id,
    zone.id,
    !own.hidden && pieceKey(zone.id, own),
    ...fields.map(([n, v]) => `${n}=${v}`),
  ];
  const word = own.hidden ? `#${position + 1}` : own.name;
  const isForeign = zone.owner !== null && zone.owner !== scene.seat;
  const vars = varsOf(scene, piece);
  const label = [
    pieceName(scene, piece),
    ...vars.map(([, value, name]) => described(scene, name, value)),
  ];
  const thing = {
    id,
    keys: keys.filter(Boolean),
    words: [`${zone.id}-${word}`, ...(isForeign ? [] : [word]), zone.id],
    label: label.join(", "),
    classes: [lifted && "lifted"],
    style,
  };
  return scene.thing(thing, drawPiece(scene, piece, zone.owner), badges(scene, vars), extra);
}

export function emptyPile(scene, zone, style) {
  const thing = { id: zone.id, keys: [zone.id], words: [zone.id], label: "empty", style };
  return scene.thing(thing, html("span", { class: ["gap", formIn(scene, zone)] }));
}

export function stack(scene, zone, style) {
  const count = zone.pieces.length;
  if (!count) return emptyPile(scene, zone, style);
  const top = pieceInPile(
    scene,
    zone,
    count - 1,
    style,
    count > 1 && html("span", { class: "tally" }, count),
  );
  top.classList.toggle("deep", count > 1 && formIn(scene, zone) === "card");
  top.ariaLabel = `${count} in all; on top: ${top.ariaLabel}`;
  return top;
}

export function positionsInOrder(scene, zone) {
  const given = scene.look.settings("zones", zone.name).sorted;
  const fields = Array.isArray(given) ? given : [];
  const rank = (position, field) => {
    const value = zone.pieces[position].fields?.[field];
    const symbols = scene.game.orders[zone.pieces[position].kind]?.[field] ?? [];
    return typeof value === "string" ? symbols.indexOf(value) : Number(value?.seat ?? value) || 0;
  };
  const compare = (a, b) =>
    fields.map((field) => rank(a, field) - rank(b, field)).find(Boolean) ?? 0;
  return [...zone.pieces.keys()].sort(compare);
}

export function drawPile(scene, zone) {
  const form = pileForm(scene, zone);
  const count = zone.pieces.length;
  if (form === "count") {
    const thing = {
      id: zone.id,
      keys: [zone.id],
      words: [zone.id],
      label: `${count}`,
      classes: ["chip"],
    };
    return scene.thing(thing, scene.zoneLabel(zone), html("b", { "data-value": count }, count));
  }
  if (form === "stack" || !count) return html("div", { class: "row" }, stack(scene, zone));
  const isFan = formIn(scene, zone) === "card";
  const isUnseen =
    zone.pieces.every((piece) => piece.hidden) && !scene.choosing.needsPiecesOf(zone);
  const isAside = isUnseen || (zone.owner !== null && zone.owner !== scene.seat);
  const balanced = Math.ceil(count / Math.ceil(count / (LONGEST_FAN * (isAside ? 2 : 1))));
  const across = scene.look.settings("zones", zone.name).columns ?? (isFan ? balanced : count);
  const pieces = positionsInOrder(scene, zone).map((position) =>
    pieceInPile(scene, zone, position),
  );
  if (isFan && isUnseen && count > 3) pieces.at(-1).append(html("span", { class: "tally" }, count));
  return Array.from({ length: Math.ceil(count / across) }, (_, row) =>
    html(
      "div",
      { class: ["row", isFan ? "fan" : "loose", isUnseen && "tight"] },
      pieces.slice(row * across, (row + 1) * across),
    ),
  );
}
