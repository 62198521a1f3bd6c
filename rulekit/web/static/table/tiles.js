// Draws tiles that have sides or lie on hexagons, and finds the tile that a choice turns.

/** @import { Piece, SeenPiece, Value } from "#formats" */
/** @import { Child } from "../common/dom.js" */
/** @import { Path } from "./picker.js" */
/** @import { Scene } from "./scene.js" */
import { lettering } from "../common/art.js";
import { svg } from "../common/dom.js";
import { inkOn } from "../common/look.js";
import { isForeign, isSet, pieceIn, piecesOf, placeIn, slotsOf } from "./view.js";

const COMPASS = "north north_east east south_east south south_west west north_west".split(" ");
const ON_A_HEXAGON = [0, 30, 90, 150, 180, 210, 270, 330];
const TINTS = ["#9fd08a", "#f2d27a", "#e39a7b", "#8ec2e8", "#c5a3dd", "#d9d4c7", "#7fd1c3"];
const HEXAGON = "50,-7 99.4,21.5 99.4,78.5 50,107 0.6,78.5 0.6,21.5";

/** @type {(scene: Scene, piece: Piece) => boolean} */
export const hasSixSides = ({ look }, { kind }) => look.pieces[kind].facings.length === 6;

/** @param {string} fill */
export const blankHexagon = (fill) =>
  svg("polygon", { points: HEXAGON, fill, stroke: "#0005", "stroke-width": 1.5 });

/**
 * How far a tile is turned, in degrees.
 * @param {Scene} scene
 * @param {SeenPiece} piece
 */
export function angleOf({ look }, { kind, vars }) {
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
export function drawSides(scene, piece) {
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
