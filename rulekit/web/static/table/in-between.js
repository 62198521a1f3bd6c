// Applies one event to a view, to draw the steps between two positions. The next view is the truth.

/** @import { LyingPiece, MovedPiece, Piece, Slot, TossEvent, View, Zone } from "#formats" */
import { faceOf, seatIn, slotsOf } from "./view.js";

/** @type {WeakSet<Slot>} In a swap, the second piece leaves a slot that the first has taken. */
const shared = new WeakSet();

/**
 * @param {View} view
 * @param {string} place
 * @returns {{zone?: Zone, slot?: Slot}}
 */
function locate(view, place) {
  for (const zone of view.zones) {
    const slot = zone.slots?.find((each) => each.id === place);
    if (slot || (zone.id === place && zone.pieces)) return { zone, slot };
  }
  return {};
}

/** @type {(view: View, zone: Zone, piece: Piece) => Piece} */
function asSeenIn(view, zone, piece) {
  const isOwn = zone.owner === view.seat;
  const sight = { everyone: true, some: true, owner: isOwn, others: !isOwn, nobody: false };
  const isSeen = sight[zone.seen_by];
  return isSeen ? piece : { kind: piece.kind, hidden: true };
}

/**
 * Where in its pile a piece most likely lies.
 * @param {View} view
 * @param {string} place
 * @param {Piece} piece
 */
export function positionOf(view, place, piece) {
  const pieces = locate(view, place).zone?.pieces;
  if (!pieces) return null;
  const found = piece.hidden ? -1 : pieces.findLastIndex((each) => faceOf(each) === piece.name);
  return found < 0 ? pieces.length - 1 : found;
}

/**
 * @param {View} view
 * @param {MovedPiece} moved
 */
export function move(view, { piece, from, to }) {
  const [source, target] = [locate(view, from), locate(view, to)];
  if (!source.slot) source.zone?.pieces?.splice(positionOf(view, from, piece) ?? 0, 1);
  else if (source.slot.pieces) {
    const stack = source.slot.pieces;
    stack.splice(
      stack.findLastIndex((each) => faceOf(each) === faceOf(piece)),
      1,
    );
    source.slot.piece = stack.at(-1) ?? null;
  } else if (!shared.delete(source.slot)) source.slot.piece = null;
  if (!target.zone) return;
  const seen = asSeenIn(view, target.zone, piece);
  if (target.slot?.pieces) target.slot.pieces.push(seen);
  else if (target.slot?.piece) shared.add(target.slot);
  if (target.slot) target.slot.piece = seen;
  else target.zone.pieces?.push(seen);
}

/**
 * @param {View} view
 * @param {LyingPiece} flipped
 * @param {boolean} isUp
 */
export function flip(view, { piece, place, position }, isUp) {
  const { zone, slot } = locate(view, place);
  if (!zone) return;
  const seen = isUp ? piece : asSeenIn(view, zone, piece);
  if (slot?.pieces?.length) {
    slot.pieces[position ?? slot.pieces.length - 1] = seen;
    slot.piece = slot.pieces.at(-1) ?? null;
  } else if (slot) slot.piece = seen;
  else if (zone.pieces?.length) zone.pieces[position ?? positionOf(view, place, piece) ?? 0] = seen;
}

/**
 * An event doesn't say which of a pile's dice were rolled, so the pile is taken as it ends up.
 * @param {View} view
 * @param {TossEvent} event
 * @param {View} after
 */
export function toss(view, event, after) {
  const places = event.pieces.map((each) => each.place);
  view.zones = view.zones.map((zone, at) => {
    const isTossed = [zone, ...slotsOf(zone)].some(({ id }) => places.includes(id));
    return isTossed ? structuredClone(after.zones[at]) : zone;
  });
}

/**
 * @param {View} view
 * @param {View} from
 */
export function takeValues(view, from) {
  view.vars = from.vars;
  for (const player of view.players) player.vars = from.players[player.seat].vars;
}

/**
 * A player's mark that has left one slot and come to another, where slots' vars are the pieces.
 * @param {View} before
 * @param {View} after
 */
export function movedMark(before, after) {
  const [old, now] = [before, after].map((view) =>
    view.zones
      .flatMap(slotsOf)
      .flatMap(({ id, vars }) => Object.values(vars).map((value) => ({ id, seat: seatIn(value) }))),
  );
  if (String(old.map(({ id }) => id)) !== String(now.map(({ id }) => id))) return null;
  const left = old.filter((mark, at) => mark.seat !== null && now[at].seat === null);
  const come = now.filter((mark, at) => mark.seat !== null && old[at].seat !== mark.seat);
  const isOne = left.length === 1 && come.length === 1 && left[0].seat === come[0].seat;
  return isOne ? { from: left[0].id, to: come[0].id } : null;
}
