// Finds the vars that stand for pawns, and where each of them is.

/** @import { Value } from "#formats" */
/** @import { Bounds, Point } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */
import { picture } from "../common/art.js";
import { seatPicture } from "./pieces.js";
import { holdersOf, isForeign, placeIn } from "./view.js";

/**
 * It has the id of its `slot`, or else its `number`. `key` is its row, in a var that has rows.
 * @typedef {{name: string, seat: number | null, key?: string, slot?: string, number?: number}} Pawn
 */
/** @typedef {{pawn: Pawn, point: Point, size: number}} Standing */

/** @param {Pick<Scene, "look" | "view">} scene */
export function findPawns(scene) {
  return holdersOf(scene.view).flatMap(({ seat, vars, tables }) => [
    ...Object.entries(vars).flatMap(([name, value]) => pawnsOf(scene, { name, seat }, value)),
    ...Object.entries(tables).flatMap(([name, rows]) =>
      Object.entries(rows).flatMap(([key, value]) => pawnsOf(scene, { name, seat, key }, value)),
    ),
  ]);
}

/**
 * @param {Pick<Scene, "look" | "view">} scene
 * @param {Pawn} pawn
 * @param {Value} value
 * @returns {Pawn[]}
 */
function pawnsOf(scene, pawn, value) {
  const { style, on, offsets, by } = scene.look.vars[pawn.name];
  const { players, zones } = scene.view;
  const slot = placeIn(value);
  if (slot !== null && zones.some((zone) => zone.slots?.some(({ id }) => id === slot)))
    return !style || style === "pawn" ? [{ ...pawn, slot }] : [];
  if (style !== "pawn" || typeof value !== "number") return [];
  const seats = pawn.seat === null && offsets ? players.map((player) => player.seat) : [pawn.seat];
  return seats.flatMap(
    /** @returns {Pawn[]} */ (seat) => {
      const key = by === null || seat === null ? seat : players[seat].vars[by];
      const offset = offsets ? offsets[String(key)] : 0;
      if (offset === undefined) return [];
      const number = value + offset;
      const zone = zones.find((each) => each.name === on && each.slots && !isForeign(each, seat));
      if (!zone?.slots) return [{ ...pawn, seat, number }];
      const count = zone.slots.length;
      const found = zone.slots[zone.shape === "ring" ? ((number % count) + count) % count : number];
      return found ? [{ ...pawn, seat, slot: found.id }] : [];
    },
  );
}

/**
 * Pawns on one point stand side by side.
 * @param {Scene} scene
 * @param {Bounds} bounds
 * @param {Standing[]} standing
 */
export function drawPawns(scene, bounds, standing) {
  const { look } = scene;
  return standing.map(({ pawn, point, size }) => {
    const { name, seat, key } = pawn;
    const together = standing.filter((other) => String(other.point) === String(point));
    const shift = together.findIndex((other) => other.pawn === pawn) - (together.length - 1) / 2;
    const whose = seat === null ? "" : `${scene.nameOf(seat)}'s `;
    const words = key !== undefined && [null, scene.seat].includes(seat) ? [key] : [];
    const thing = {
      id: `pawn:${name}:${seat}:${key}`,
      keys: words.map((word) => `row:${word}`),
      words,
      label: `${whose}${look.label(name)} at ${pawn.slot ? look.label(pawn.slot) : pawn.number}`,
      classes: ["pawn", seat !== null && seat === scene.seat ? "own" : null],
      style: bounds.at([point[0] + (shift * 0.7) / together.length, point[1]], size),
    };
    const colour = scene.ownerColour(seat) ?? look.vars[name].colour ?? "#555";
    if (look.hasOwnArt(name)) return scene.thing(thing, picture(look, name, colour));
    const drawn = seat === null ? picture(look, "pawn", colour) : seatPicture(scene, seat, "pawn");
    return scene.thing(thing, drawn);
  });
}
