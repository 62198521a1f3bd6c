// Draws one slot, with its piece and what its vars say.

/** @import { Piece } from "#formats" */
/** @import { Bounds } from "./geometry.js" */
/** @import { Site } from "./layouts.js" */
/** @import { Scene } from "./scene.js" */
/** @import { ShownVar } from "./values.js" */
import { framed, picture } from "../common/art.js";
import { html } from "../common/dom.js";
import { INK } from "../common/look.js";
import { drawOutline } from "./layouts.js";
import { drawPiece, pieceColour, pieceName, valueDrawing } from "./pieces.js";
import { badges, described, seeds, varsOf } from "./values.js";
import { columnKey, isForeign, pieceIn, seatIn, slotsOf } from "./view.js";

const MOST_LAYERS = 3;

/**
 * @param {Scene} scene
 * @param {Site} site
 * @param {Bounds} bounds
 */
export function drawSlot(scene, site, bounds) {
  const { zone, index, form, point, size } = site;
  const { look } = scene;
  const slot = slotsOf(zone)[index];
  const lifted = scene.peeks.get(slot.id);
  const piece = lifted && !lifted.hidden ? lifted : slot.piece;
  const vars = varsOf(scene, slot);
  const ground = vars.find((each) => each.style === "ground");
  const bar = form === "edge" ? barOf(scene, piece, vars) : undefined;
  const overlays = vars.filter((each) => each.style === "picture" && each.value === true);
  const others = vars.filter((each) => ![ground, bar?.from, ...overlays].includes(each));
  const main = piece || form === "edge" ? undefined : others.find((each) => each.style !== "text");
  const rest = [
    ...others.filter((each) => each !== main),
    ...(piece && !piece.hidden ? varsOf(scene, piece) : []),
  ];

  const { style, layout, taps_columns: tapsColumns } = look.zones[zone.name];
  const stack = slot.pieces ?? [];
  const contents = [
    piece && (stack.length > 1 ? `${stack.length} in all; on top: ` : "") + pieceName(scene, piece),
    ...vars.map((each) => described(scene, each)),
  ];
  const isNamed = showsName(scene, site);
  const ownName = isForeign(zone, scene.seat) ? [] : [slot.name];
  const isHinted = ground && !piece && look.hasPicture(ground.value);
  const isLong = size[1] > size[0];
  const isTiled =
    piece && look.pieces[piece.kind].form === "tile" && (form === "hexagon" || layout?.grows);
  const hint = isHinted && picture(look, String(ground.value));
  const lying =
    stack.length > 1 || isLong
      ? layers(scene, site, stack)
      : piece && bar?.from !== piece && drawPiece(scene, piece, zone.owner, form === "hexagon");
  return scene.thing(
    {
      id: slot.id,
      keys: [slot.id, zone.id, ...(tapsColumns ? [columnKey(zone, index)] : [])],
      words: [slot.id, `${zone.id}-${slot.name}`, ...ownName, zone.id],
      label: `${look.label(slot.name)}: ${contents.filter(Boolean).join(", ") || "empty"}`,
      classes: [
        "slot",
        style,
        form !== "square" && `outlined ${form}`,
        isDark(site) && "dark",
        isNamed && "named",
        isLong && (point[1] < 0 ? "long far" : "long"),
        isTiled && "tiled",
        lifted && "lifted",
        ground && "ground",
        (piece || (main && form !== "square") || bar) && "taken",
        scene.touched.has(slot.id) && "touched",
      ],
      style: {
        ...bounds.at(point, ...size),
        "--ground": look.colour(ground?.value),
        "--owner": scene.ownerColour(zone.owner),
      },
    },
    form === "square" ? html("span", { class: "floor" }, hint) : drawOutline(site, bar?.colour),
    html(
      "span",
      { class: "content", "data-value": main ? JSON.stringify(main.value) : "" },
      piece ? lying : main ? mark(scene, main) : form !== "square" && hint,
      overlays.map(({ name }) =>
        html("span", { class: "overlay" }, framed(valueDrawing(scene, name, "currentColor"))),
      ),
    ),
    badges(scene, rest),
    isNamed && html("span", { class: "name", "aria-hidden": "true" }, look.label(slot.name)),
  );
}

/** @param {Site} site */
function isDark({ zone, index, point: [x, y], outline }) {
  if (outline.length && zone.shape === "map") return Math.round(x + y) % 2 === 0;
  const columns = zone.columns ?? 1;
  return (index % columns) % 2 === Math.floor(index / columns) % 2;
}

/**
 * A large grid is named along two of its sides. Edges, corners and the slots of a table that
 * grows are named while the story names them.
 * @param {Scene} scene
 * @param {Site} site
 */
function showsName({ look, mentioned }, { zone, index, form, outline }) {
  const { layout } = look.zones[zone.name];
  const columns = zone.columns ?? 1;
  if (form === "edge" || form === "corner" || layout?.grows)
    return mentioned.has(slotsOf(zone)[index].id);
  if (outline.length && layout?.rulers.length) return false;
  if (zone.shape !== "grid") return true;
  return columns < 5 || index < columns || index % columns === 0;
}

/**
 * On an edge, a piece or a var that has only a colour to show is a bar of it.
 * @param {Scene} scene
 * @param {Piece | null} piece
 * @param {ShownVar[]} vars
 */
function barOf(scene, piece, vars) {
  const { look } = scene;
  if (piece) {
    if (piece.hidden || look.pieces[piece.kind].form !== "figure") return undefined;
    if ([piece.kind, ...Object.values(piece.fields)].some((name) => look.hasPicture(name)))
      return undefined;
    return {
      from: piece,
      colour: pieceColour(scene, piece) ?? look.pieces[piece.kind].colour ?? INK,
    };
  }
  const bars = vars.flatMap((from) => {
    const { name, value, style } = from;
    const own = value === true && !style ? (look.vars[name].colour ?? INK) : look.colour(value);
    const colour = scene.ownerColour(seatIn(value)) ?? own;
    return colour && style !== "text" ? [{ from, colour }] : [];
  });
  return bars.find(({ from }) => seatIn(from.value) !== null) ?? bars[0];
}

/**
 * The top of a stack, in order, with a count if there are more than show.
 * @param {Scene} scene
 * @param {Site} site
 * @param {Piece[]} stack
 */
function layers(scene, { zone, size: [width, height] }, stack) {
  const isLong = height > width;
  const shown = stack.slice(-(isLong ? Math.ceil(height) : MOST_LAYERS));
  const last = (isLong ? Math.ceil(height) : shown.length) - 1;
  return shown.map((piece, at) =>
    html(
      "span",
      { class: "layered", style: { "--at": (at / last).toFixed(3) } },
      drawPiece(scene, piece, zone.owner),
      at === shown.length - 1 &&
        stack.length > shown.length &&
        html("span", { class: "tally" }, stack.length),
    ),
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
