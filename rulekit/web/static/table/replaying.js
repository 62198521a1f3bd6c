// Applies one event to a view, to draw the steps between two positions. The next view is the truth.

function locate(view, place) {
  for (const zone of view.zones) {
    const slot = zone.slots?.find((each) => each.id === place);
    if (slot || (zone.id === place && zone.pieces)) return { zone, slot };
  }
  return {};
}

const faceDown = (piece) => ({ kind: piece.kind, hidden: true });

function asSeenIn(view, zone, piece) {
  const isOwn = zone.owner === view.seat;
  const isSeen = { everyone: true, owner: isOwn, others: !isOwn, nobody: false }[zone.seen_by];
  return isSeen ? piece : faceDown(piece);
}

// Where in its pile a piece most likely lies.
export function positionOf(view, place, piece) {
  const pieces = locate(view, place).zone?.pieces;
  if (!pieces) return null;
  const found = piece.hidden ? -1 : pieces.findLastIndex((each) => each.name === piece.name);
  return found < 0 ? pieces.length - 1 : found;
}

export function move(view, { piece, from, to }) {
  const [source, target] = [locate(view, from), locate(view, to)];
  // In a swap, the second piece leaves a slot that the first has already taken.
  if (source.slot?.isShared) source.slot.isShared = false;
  else if (source.slot) source.slot.piece = null;
  else source.zone?.pieces.splice(positionOf(view, from, piece), 1);
  if (!target.zone) return;
  const seen = asSeenIn(view, target.zone, piece);
  if (target.slot)
    Object.assign(target.slot, { isShared: target.slot.piece !== null, piece: seen });
  else target.zone.pieces.push(seen);
}

export function flip(view, { piece, place, position }, isUp) {
  const { zone, slot } = locate(view, place);
  if (!zone) return;
  const seen = isUp ? piece : asSeenIn(view, zone, piece);
  if (slot) slot.piece = seen;
  else if (zone.pieces.length) zone.pieces[position ?? positionOf(view, place, piece)] = seen;
}

export function takeValues(view, from) {
  view.vars = from.vars;
  view.players.forEach((player, seat) => (player.vars = from.players[seat].vars));
}

// A player's mark that has left one slot and come to another, where slots' vars are the pieces.
export function movedMark(before, after) {
  const marks = (view) =>
    view.zones
      .flatMap((zone) => zone.slots ?? [])
      .flatMap((slot) =>
        Object.entries(slot.vars).map(([name, value]) => ({
          place: slot.id,
          name,
          seat: value?.seat,
        })),
      );
  const [old, now] = [marks(before), marks(after)];
  const left = old.filter((mark, at) => mark.seat != null && now[at].seat == null);
  const come = now.filter((mark, at) => mark.seat != null && old[at].seat !== mark.seat);
  const isOne = left.length === 1 && come.length === 1 && left[0].seat === come[0].seat;
  return isOne ? { from: left[0].place, to: come[0].place } : null;
}
