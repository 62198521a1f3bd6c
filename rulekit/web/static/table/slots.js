// Draws one slot, with its piece and what its vars say.

import { framed, hasPicture, picture } from "../common/art.js";
import { html } from "../common/dom.js";
import { drawPiece, pieceName, valueDrawing } from "./pieces.js";
import { badges, described, formOfVar, seeds, varsOf } from "./values.js";

export const columnKey = (zone, index) => `column:${zone.id}:${index % zone.columns}`;

export function drawSlot(scene, zone, index, position) {
  const { look } = scene;
  const slot = zone.slots[index];
  const lifted = scene.looks.get(slot.id);
  const piece = lifted && !lifted.hidden ? lifted : slot.piece;
  const vars = varsOf(scene, slot);
  const ground = vars.find(([name]) => formOfVar(scene, name) === "ground");
  const isMain = (each) => each !== ground && formOfVar(scene, each[0]) !== "text";
  const main = piece ? undefined : vars.find(isMain);
  const rest = [
    ...vars.filter((each) => each !== ground && each !== main),
    ...varsOf(scene, piece ?? {}),
  ];

  const settings = look.settings("zones", zone.name);
  const isForeign = zone.owner !== null && zone.owner !== scene.seat;
  const contents = [
    piece && pieceName(scene, piece),
    ...vars.map(([, value, name]) => described(scene, name, value)),
  ];
  const owner = zone.owner === null ? null : scene.colourOf(zone.owner);
  const isDark = (index % zone.columns) % 2 === Math.floor(index / zone.columns) % 2;
  const thing = {
    id: slot.id,
    keys: [slot.id, zone.id, ...(settings.tap === "column" ? [columnKey(zone, index)] : [])],
    words: [slot.id, `${zone.id}-${slot.name}`, ...(isForeign ? [] : [slot.name]), zone.id],
    label: `${look.label(slot.name)}: ${contents.filter(Boolean).join(", ") || "empty"}`,
    classes: [
      "slot",
      settings.as,
      isDark && "dark",
      lifted && "lifted",
      ground && "ground",
      piece && "taken",
    ],
    style: { ...position, "--ground": ground ? look.colour(ground[1]) : null, "--owner": owner },
  };
  const isHinted = ground && !piece && hasPicture(look, ground[1]);
  return scene.thing(
    thing,
    html("span", { class: "floor" }, isHinted && picture(look, ground[1])),
    html(
      "span",
      { class: "content", "data-value": main ? JSON.stringify(main[1]) : "" },
      piece ? drawPiece(scene, piece, zone.owner) : main && mark(scene, ...main),
    ),
    badges(scene, rest),
  );
}

function mark(scene, name, value) {
  if (value.piece) return drawPiece(scene, value.piece);
  if (formOfVar(scene, name) === "count" && typeof value === "number") return seeds(value);
  return framed(valueDrawing(scene, value === true ? name : value, "currentColor"));
}
