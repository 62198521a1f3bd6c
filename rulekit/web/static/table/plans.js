// Lays out slots in two dimensions: a zone by its own shape, or several on the look's `board`.

import { backdrop, picture } from "../common/art.js";
import { html } from "../common/dom.js";
import { inkOn } from "../common/look.js";
import { Frame, gathering, readPoints, ringPoint, ringRadius, slotPoints } from "./geometry.js";
import { drawPawns } from "./pawns.js";
import { formIn } from "./pieces.js";
import { emptyPile, pieceInPile, positionsInOrder, stack } from "./piles.js";
import { drawSlot } from "./slots.js";
import { drawOpenDie, drawVar, formOfVar, isSet } from "./values.js";

const CARD_HEIGHT = 1.36;
const CORNERS = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
const FLAT = 2.2;

const isFlat = (frame) => frame.width > FLAT * frame.height;

// A long, flat board is turned to stand upright on an upright screen, unless it has a picture.
export function boardPoints(scene, id) {
  const { places, art, turned_for: turnedFor } = scene.look.data.board ?? {};
  const given = readPoints(places?.[id] ?? "");
  if (!given.length || art != null) return given;
  const points = turnedFor?.includes(scene.seat) ? given.map(([x, y]) => [-x, -y]) : given;
  if (innerWidth > innerHeight) return points;
  return isFlat(new Frame(Object.values(places).flatMap(readPoints)))
    ? points.map(([x, y]) => [y, -x])
    : points;
}

export const isOnBoard = (scene, zone) =>
  boardPoints(scene, zone.id).length >= (zone.slots?.length ?? 1);

export const varId = (scene, name, seat) =>
  seat === null ? name : `${name}-${scene.letterOf(seat)}`;

// The slot that a pile belongs to, if it is one of a zone `per` slot.
export const hostSlot = (scene, zone) =>
  zone.pieces && zone.keys.length === 1 && scene.zoneOfSlot.has(zone.keys[0]?.place)
    ? zone.keys[0].place
    : null;

export function ringAround(scene, section, name) {
  const { inside } = scene.look.settings(section, name);
  const isRing = (zone) => zone.name === inside && zone.shape === "ring" && zone.owner === null;
  return scene.view.zones.find((zone) => isRing(zone) && !isOnBoard(scene, zone));
}

// Open dice lie in the corners that a large ring leaves free.
export function ringForDice(scene) {
  const isRoomy = (zone) => zone.shape === "ring" && zone.owner === null && zone.slots.length >= 12;
  const isDrawn = (zone) =>
    !isOnBoard(scene, zone) && scene.look.settings("zones", zone.name).as !== "hidden";
  const isFew = Object.keys(scene.view.dice).length <= CORNERS.length;
  return isFew && !scene.look.data.board
    ? scene.view.zones.find((zone) => isRoomy(zone) && isDrawn(zone))
    : undefined;
}

function inTheCorners(scene, frame) {
  const size = frame.width / 7.4;
  const reach = (frame.width - size) / 2;
  return Object.entries(scene.view.dice).map(([name, value], at) =>
    html(
      "div",
      {
        class: "placed",
        style: frame.at(
          CORNERS[at].map((side) => side * reach),
          size,
        ),
      },
      drawOpenDie(scene, name, value),
    ),
  );
}

function plan(frame, { classes, colour, tallness = 1, label }, ...children) {
  const style = {
    "--across": frame.width.toFixed(2),
    "aspect-ratio": (frame.width / (frame.height * tallness)).toFixed(4),
    "--board": colour,
    color: colour && inkOn(colour),
  };
  return html(
    "div",
    { class: ["plan", ...classes], style, role: label && "group", "aria-label": label },
    children,
  );
}

function slotPiles(scene, frame, slot, point) {
  return scene.view.zones
    .filter((zone) => hostSlot(scene, zone) === slot.id)
    .map((zone) =>
      html(
        "div",
        { class: "heap", style: frame.at(point, 0.95), "data-zone": zone.id },
        zone.pieces.map((_, position) => pieceInPile(scene, zone, position)),
      ),
    );
}

export function drawSlots(scene, zone, pawns) {
  const { look } = scene;
  const settings = look.settings("zones", zone.name);
  const isRing = zone.shape === "ring";
  const count = zone.slots.length;
  const points = slotPoints(zone, {
    columns: settings.columns,
    isTurned: settings.turned_for?.includes(scene.seat),
  });
  const hasHeaps = scene.view.zones.some(
    (each) => scene.zoneOfSlot.get(hostSlot(scene, each)) === zone,
  );
  const art = backdrop(
    look,
    zone.name,
    zone.owner === null ? undefined : scene.colourOf(zone.owner),
  );
  const radius = ringRadius(count);
  const frame = isRing
    ? new Frame(
        [
          [-radius, -radius],
          [radius, radius],
        ],
        hasHeaps ? 0.9 : 0.12,
      )
    : new Frame(points, art ? 0.3 : 0);
  const standing = pawns.flatMap((pawn) => {
    const index = zone.slots.findIndex((slot) => slot.id === pawn.slot);
    const isInside = isRing && count >= 10;
    return index < 0
      ? []
      : [{ pawn, point: isInside ? ringPoint(index, count, -0.86) : points[index], size: 0.8 }];
  });
  const form = formIn(scene, zone);
  const isBare =
    !art &&
    !isRing &&
    !settings.as &&
    !look.given(zone.name) &&
    scene.game.holds[zone.name]?.length > 0;
  const appearance = {
    classes: [
      zone.shape,
      `of-${form}`,
      settings.as,
      art && "pictured",
      isBare && form !== "figure" && "bare",
    ],
    colour: look.given(zone.name),
    tallness: form === "card" && !isRing ? CARD_HEIGHT : 1,
  };
  return plan(
    frame,
    appearance,
    art,
    points.map((point, index) => drawSlot(scene, zone, index, frame.at(point))),
    zone === ringForDice(scene) && inTheCorners(scene, frame),
    drawPawns(scene, frame, standing),
    hasHeaps &&
      zone.slots.map((slot, index) =>
        slotPiles(scene, frame, slot, isRing ? ringPoint(index, count, 0.92) : points[index]),
      ),
    isRing && inTheMiddle(scene, zone, frame, radius - (pawns.length ? 1.15 : 0.6)),
  );
}

function inTheMiddle(scene, ring, frame, radius) {
  const zones = scene.view.zones.filter(
    (zone) => zone.pieces && ringAround(scene, "zones", zone.name) === ring,
  );
  // The first of each, then the second of each: what stands already moves as little as it can.
  const pieces = zones.flatMap((zone) => zone.pieces.map((_, position) => ({ zone, position })));
  pieces.sort((a, b) => a.position - b.position);
  const { size, points } = gathering(pieces.length, Math.max(radius, 0.4));
  const emblems = [scene.view, ...scene.view.players].flatMap((holder) =>
    Object.entries(holder.vars)
      .filter(([name, value]) => isSet(value) && ringAround(scene, "vars", name) === ring)
      .map(([name]) => ({ name, seat: holder === scene.view ? null : holder.seat })),
  );
  return [
    pieces.map(({ zone, position }, at) => {
      const piece = pieceInPile(scene, zone, position, frame.at(points[at], size * 1.08));
      piece.ariaLabel = `${scene.zoneTitle(zone)}: ${piece.ariaLabel}`;
      return piece;
    }),
    emblems.map(({ name, seat }, at) => {
      const style = frame.at([(at - (emblems.length - 1) / 2) * size, -size / 4], size * 1.9);
      const colour = seat === null ? undefined : scene.colourOf(seat);
      const spoken = { role: "img", "aria-label": scene.look.label(name) };
      return html("div", { class: "emblem", style, ...spoken }, picture(scene.look, name, colour));
    }),
  ];
}

export function drawBoard(scene, pawns) {
  const { look, view } = scene;
  const zones = view.zones.filter((zone) => isOnBoard(scene, zone));
  const everywhere = Object.keys(look.data.board?.places ?? {}).flatMap((id) =>
    boardPoints(scene, id),
  );
  const values = [
    [null, { ...view.vars, ...view.dice }],
    ...view.players.map((p) => [p.seat, p.vars]),
  ]
    .flatMap(([seat, vars]) => Object.entries(vars).map(([name, value]) => ({ seat, name, value })))
    .map((each) => ({ ...each, point: boardPoints(scene, varId(scene, each.name, each.seat))[0] }))
    .filter(({ name, point }) => point && formOfVar(scene, name) !== "pawn");
  const slotAt = new Map(
    zones.flatMap((zone) => {
      const points = boardPoints(scene, zone.id);
      return zone.slots?.map((slot, index) => [slot.id, points[index]]) ?? [];
    }),
  );
  const standing = pawns
    .map((pawn) => {
      const point =
        slotAt.get(pawn.slot) ??
        boardPoints(scene, varId(scene, pawn.name, pawn.seat))[pawn.number];
      return { pawn, point, size: 0.85 };
    })
    .filter(({ point }) => point);
  if (!zones.length && !values.length && !standing.length) return null;

  const frame = new Frame(everywhere, 0.2);
  const art = backdrop(look, look.data.board.art);
  const colour = look.given("board");
  return plan(
    frame,
    { classes: ["board", isFlat(frame) && "flat"], colour, label: "board" },
    art,
    zones.map((zone) =>
      html(
        "div",
        {
          class: "layer",
          role: "group",
          "aria-label": scene.zoneTitle(zone),
          "data-zone": zone.id,
        },
        placedZone(scene, zone, frame),
      ),
    ),
    values.map(({ seat, name, value, point }) =>
      html(
        "div",
        { class: "placed", style: frame.at(point) },
        seat === null && name in view.dice
          ? drawOpenDie(scene, name, value)
          : drawVar(scene, name, value, seat),
      ),
    ),
    drawPawns(scene, frame, standing),
  );
}

function placedZone(scene, zone, frame) {
  const points = boardPoints(scene, zone.id);
  if (zone.slots) {
    return zone.slots.map((slot, index) => [
      drawSlot(scene, zone, index, frame.at(points[index])),
      slotPiles(scene, frame, slot, points[index]),
    ]);
  }
  if (points.length === 1) return stack(scene, zone, frame.at(points[0], 0.9));
  const owner = zone.owner === null ? null : scene.colourOf(zone.owner);
  return [
    points.map((point) =>
      html(
        "span",
        { class: "slot", style: { ...frame.at(point), "--owner": owner } },
        html("span", { class: "floor" }),
      ),
    ),
    positionsInOrder(scene, zone).map((position, at) =>
      pieceInPile(scene, zone, position, frame.at(points[at % points.length], 0.9)),
    ),
    !zone.pieces.length &&
      scene.choosing.isLit([zone.id]) &&
      emptyPile(scene, zone, frame.at(points[0], 0.9)),
  ];
}
