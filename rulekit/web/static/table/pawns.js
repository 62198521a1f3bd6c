// Finds the vars that stand for pawns, and where each of them is.

import { hasOwnArt, picture } from "../common/art.js";
import { seatPicture } from "./pieces.js";

// Each is {name, seat, key} with the id of its `slot`, or else with its `number`.
export function findPawns(scene) {
  const holders = [
    [null, scene.view],
    ...scene.view.players.map((player) => [player.seat, player]),
  ];
  return holders.flatMap(([seat, holder]) => [
    ...Object.entries(holder.vars).flatMap(([name, value]) =>
      pawnsOf(scene, { name, seat }, value),
    ),
    ...Object.entries(holder.tables).flatMap(([name, rows]) =>
      Object.entries(rows).flatMap(([key, value]) => pawnsOf(scene, { name, seat, key }, value)),
    ),
  ]);
}

function pawnsOf(scene, pawn, value) {
  const { as, on, offsets, by } = scene.look.settings("vars", pawn.name);
  if (scene.zoneOfSlot.has(value?.place))
    return !as || as === "pawn" ? [{ ...pawn, slot: value.place }] : [];
  if (as !== "pawn" || typeof value !== "number") return [];
  const seats =
    pawn.seat === null && offsets ? scene.view.players.map((player) => player.seat) : [pawn.seat];
  return seats.flatMap((seat) => {
    const offset = offsets ? offsets[by == null ? seat : scene.view.players[seat].vars[by]] : 0;
    if (typeof offset !== "number") return [];
    const zone = scene.view.zones.find(
      (each) => each.name === on && each.slots && [null, seat].includes(each.owner),
    );
    if (!zone) return [{ ...pawn, seat, number: value + offset }];
    const count = zone.slots.length;
    const index =
      zone.shape === "ring" ? (((value + offset) % count) + count) % count : value + offset;
    return zone.slots[index] ? [{ ...pawn, seat, slot: zone.slots[index].id }] : [];
  });
}

// `placed` holds {pawn, point, size}. Pawns on one point stand side by side.
export function drawPawns(scene, frame, placed) {
  return placed.map(({ pawn, point, size }) => {
    const together = placed.filter((other) => String(other.point) === String(point));
    const shift = together.findIndex((other) => other.pawn === pawn) - (together.length - 1) / 2;
    const style = frame.at([point[0] + (shift * 0.7) / together.length, point[1]], size);
    const whose = pawn.seat === null ? "" : `${scene.nameOf(pawn.seat)}'s `;
    const where = pawn.slot ? scene.look.label(pawn.slot) : pawn.number;
    const keys =
      pawn.key != null && [null, scene.seat].includes(pawn.seat) ? [`row:${pawn.key}`] : [];
    const thing = {
      id: `pawn:${pawn.name}:${pawn.seat}:${pawn.key}`,
      keys,
      words: keys.length ? [pawn.key] : [],
      label: `${whose}${scene.look.label(pawn.name)} at ${where}`,
      classes: ["pawn", pawn.seat !== null && pawn.seat === scene.seat && "own"],
      style,
    };
    const colour =
      pawn.seat === null ? (scene.look.given(pawn.name) ?? "#555") : scene.colourOf(pawn.seat);
    const art = hasOwnArt(scene.look, pawn.name) ? pawn.name : pawn.seat === null && "pawn";
    return scene.thing(
      thing,
      art ? picture(scene.look, art, colour) : seatPicture(scene, pawn.seat, "pawn"),
    );
  });
}
