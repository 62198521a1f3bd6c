// Draws one slot, with its piece and what its vars say.

/** @import { Zone } from "#formats" */
/** @import { Style } from "../common/dom.js" */
/** @import { Scene } from "./scene.js" */
/** @import { ShownVar } from "./values.js" */
import { framed, picture } from "../common/art.js";
import { html } from "../common/dom.js";
import { drawPiece, pieceName, valueDrawing } from "./pieces.js";
import { badges, described, seeds, varsOf } from "./values.js";
import { columnKey, isForeign, pieceIn, slotsOf } from "./view.js";

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {number} index
 * @param {Style} position
 */
export function drawSlot(scene, zone, index, position) {
  const { look } = scene;
  const slot = slotsOf(zone)[index];
  const lifted = scene.peeks.get(slot.id);
  const piece = lifted && !lifted.hidden ? lifted : slot.piece;
  const vars = varsOf(scene, slot);
  const ground = vars.find((each) => each.style === "ground");
  const main = piece ? undefined : vars.find((each) => each !== ground && each.style !== "text");
  const rest = [
    ...vars.filter((each) => each !== ground && each !== main),
    ...(piece && !piece.hidden ? varsOf(scene, piece) : []),
  ];

  const { style, taps_columns: tapsColumns } = look.zones[zone.name];
  const contents = [
    piece && pieceName(scene, piece),
    ...vars.map((each) => described(scene, each)),
  ];
  const columns = zone.columns ?? 1;
  const isDark = (index % columns) % 2 === Math.floor(index / columns) % 2;
  // A large grid is named along two of its edges.
  const isNamed = zone.shape !== "grid" || columns < 5 || index < columns || index % columns === 0;
  const ownName = isForeign(zone, scene.seat) ? [] : [slot.name];
  const isHinted = ground && !piece && look.hasPicture(ground.value);
  return scene.thing(
    {
      id: slot.id,
      keys: [slot.id, zone.id, ...(tapsColumns ? [columnKey(zone, index)] : [])],
      words: [slot.id, `${zone.id}-${slot.name}`, ...ownName, zone.id],
      label: `${look.label(slot.name)}: ${contents.filter(Boolean).join(", ") || "empty"}`,
      classes: [
        "slot",
        style,
        isDark && "dark",
        lifted && "lifted",
        ground && "ground",
        piece && "taken",
        scene.touched.has(slot.id) && "touched",
      ],
      style: {
        ...position,
        "--ground": look.colour(ground?.value),
        "--owner": scene.ownerColour(zone.owner),
      },
    },
    html("span", { class: "floor" }, isHinted && picture(look, String(ground.value))),
    html(
      "span",
      { class: "content", "data-value": main ? JSON.stringify(main.value) : "" },
      piece ? drawPiece(scene, piece, zone.owner) : main && mark(scene, main),
    ),
    badges(scene, rest),
    isNamed && html("span", { class: "name", "aria-hidden": "true" }, look.label(slot.name)),
  );
}

/**
 * @param {Scene} scene
 * @param {ShownVar} shown
 */
function mark(scene, { name, value, style }) {
  const piece = pieceIn(value);
  if (piece) return drawPiece(scene, piece);
  if (style === "count" && typeof value === "number") return seeds(value);
  return framed(valueDrawing(scene, value === true ? name : value, "currentColor"));
}
