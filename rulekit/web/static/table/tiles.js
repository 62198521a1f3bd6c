// Draws tiles that have sides or lie on hexagons, and finds the tile that a choice turns.

/** @import { Piece, SeenPiece, Value } from "#formats" */
/** @import { Child } from "../common/dom.js" */
/** @import { Path } from "./picker.js" */
/** @import { Scene } from "./scene.js" */
import { drawing, lettering, placed } from "../common/art.js";
import { svg } from "../common/dom.js";
import { INK, inkOn } from "../common/look.js";
import { PAPER, pieceColour, shownValues } from "./pieces.js";
import { isForeign, isSet, pieceIn, piecesOf, placeIn, slotsOf } from "./view.js";

const COMPASS = "north north_east east south_east south south_west west north_west".split(" ");
const ON_A_HEXAGON = [0, 30, 90, 150, 180, 210, 270, 330];
const TINTS = ["#9fd08a", "#f2d27a", "#e39a7b", "#8ec2e8", "#c5a3dd", "#d9d4c7", "#7fd1c3"];
const HEXAGON = "50,-7 99.4,21.5 99.4,78.5 50,107 0.6,78.5 0.6,21.5";

/** @type {(scene: Scene, piece: Piece) => boolean} */
export const hasSixSides = ({ look }, { kind }) => look.pieces[kind].facings.length === 6;

/** @type {(scene: Scene, piece: Piece, isHexagon: boolean) => boolean} */
export const isShaped = ({ look }, { kind, hidden }, isHexagon) =>
  look.pieces[kind].form === "tile" &&
  (isHexagon || (!hidden && look.pieces[kind].facings.length > 0));

/** @param {string} fill */
const blankHexagon = (fill) =>
  svg("polygon", { points: HEXAGON, fill, stroke: "#0005", "stroke-width": 1.5 });

/**
 * How far a tile is turned, in degrees.
 * @param {Scene} scene
 * @param {SeenPiece} piece
 */
function angleOf({ look }, { kind, vars }) {
  const { turns, facings } = look.pieces[kind];
  const steps = turns === null ? 0 : vars?.[turns];
  return typeof steps === "number" && facings.length ? (steps * 360) / facings.length : 0;
}

/**
 * A wedge for each side, in the colour of what it shows and with its icon or its initial.
 * @param {Scene} scene
 * @param {SeenPiece} piece
 * @returns {Child}
 */
function drawSides(scene, piece) {
  const { look } = scene;
  const { facings, orders } = look.pieces[piece.kind];
  const isHexagon = hasSixSides(scene, piece);
  const symbols = [...new Set(facings.flatMap((way) => orders[way] ?? []))];
  const half = isHexagon ? 28.5 : facings.length > 4 ? 20 : 49;
  return facings.map((way) => {
    const value = piece.fields[way];
    if (!isSet(value)) return null;
    const at = COMPASS.indexOf(way);
    const angle = (isHexagon ? ON_A_HEXAGON[at] : at * 45) + angleOf(scene, piece);
    const rank = typeof value === "string" ? symbols.indexOf(value) : Math.abs(Number(value)) || 0;
    const fill = look.colour(value) ?? TINTS[rank % TINTS.length];
    const words = value === true ? "" : scene.words(value);
    const sign = look.icon(value) ?? (typeof value === "string" ? [...words][0] : words);
    const radians = (angle * Math.PI) / 180;
    const [x, y] = [50 + 33 * Math.sin(radians), 50 - 33 * Math.cos(radians)];
    const d = `M50 50L${50 - half} 1H${50 + half}Z`;
    return [
      svg("path", { d, fill, stroke: "#0002", transform: `rotate(${angle} 50 50)` }),
      lettering(sign, inkOn(fill), { x, y, size: 24, width: 30 }),
    ];
  });
}

/**
 * It fills its slot. If it has sides, its art is the whole of it, and turns with it.
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {boolean} isHexagon
 * @returns {Child}
 */
export function drawTile(scene, piece, isHexagon) {
  const { look } = scene;
  const { facings, colour: backColour } = look.pieces[piece.kind];
  if (piece.hidden) return blankHexagon(backColour ?? "#3d5a9e");
  const values = shownValues(scene, piece);
  const art = values.find((value) => look.hasOwnArt(value));
  const fill = (!facings.length && pieceColour(scene, piece)) || PAPER;
  const edge = { x: 0.5, y: 0.5, width: 99, height: 99, stroke: "#0005" };
  const paper = isHexagon ? blankHexagon(fill) : svg("rect", { ...edge, fill });
  if (facings.length && art === undefined) return [paper, drawSides(scene, piece)];
  if (facings.length) {
    const transform = `rotate(${angleOf(scene, piece)} 50 50)`;
    const rim = !isHexagon && svg("rect", { ...edge, fill: "none" });
    return [paper, svg("g", { transform }, drawing(look, String(art))), rim];
  }
  const [main, ink] = [values.at(-1), inkOn(fill)];
  const words = values.slice(0, -1).map((value) => look.icon(value) ?? scene.words(value));
  const centre = look.hasPicture(main)
    ? drawing(look, String(main), ink)
    : lettering(main == null ? piece.label : scene.words(main), ink);
  if (!words.length) return [paper, placed(18, 18, 0.64, centre)];
  return [
    paper,
    placed(28, 8, 0.44, centre),
    svg("circle", { cx: 50, cy: 68, r: 17, fill: PAPER }),
    lettering(words.join(" "), INK, { y: 68, size: 26, width: 32 }),
  ];
}

/**
 * The tile as it would lie, if the path's next choice is how far it is turned.
 * @param {Scene} scene
 * @param {Path} path
 * @returns {SeenPiece | null}
 */
export function turnedTile({ look, view }, { offer, choice }) {
  const { turns } = look.actions[offer.action];
  if (!turns || choice?.name !== turns.choice) return null;
  /** @type {Value | undefined} */
  const chosen = offer.choices.find(({ name }) => name === turns.tile)?.value;
  const zones = view.zones.filter((zone) => !isForeign(zone, view.seat));
  const named = zones.filter((zone) => zone.name === turns.zone);
  const lying = (named.length ? named : zones).flatMap(piecesOf);
  const onSlot = view.zones.flatMap(slotsOf).find(({ id }) => id === placeIn(chosen))?.piece;
  const tile = [...lying, onSlot, pieceIn(chosen)].findLast(
    (piece) => piece && !piece.hidden && look.pieces[piece.kind].turns !== null,
  );
  if (!tile || tile.hidden) return null;
  return { ...tile, vars: { ...tile.vars, [look.pieces[tile.kind].turns ?? ""]: choice.value } };
}
