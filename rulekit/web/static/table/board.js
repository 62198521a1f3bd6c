// Lays out the zones and vars that the look puts on its `board`.

/** @import { Zone } from "#formats" */
/** @import { Point } from "./geometry.js" */
/** @import { Pawn } from "./pawns.js" */
/** @import { Scene } from "./scene.js" */
import { backdrop } from "../common/art.js";
import { html } from "../common/dom.js";
import { Bounds } from "./geometry.js";
import { plainSite } from "./layouts.js";
import { drawPawns } from "./pawns.js";
import { emptyPile, pieceInPile, positionsInOrder, stack } from "./piles.js";
import { isOnBoard, plan, slotPiles } from "./plans.js";
import { drawSlot } from "./slots.js";
import { drawOpenDie, drawVar } from "./values.js";
import { holdersOf, piecesOf, slotsOf } from "./view.js";

const FLAT = 2.2;
const AROUND_THE_TABLE_PX = 220;
// A longer one would push all else off the screen.
const LONGEST_UPRIGHT = 60;

/** @param {Bounds} bounds */
const isFlat = (bounds) => bounds.width > FLAT * bounds.height;

/**
 * A long, flat board is turned to stand upright on an upright screen, unless it has a picture.
 * @param {Scene} scene
 * @param {string} id
 * @returns {Point[]}
 */
function boardPoints({ look: { board }, seat }, id) {
  const given = board?.places[id] ?? [];
  if (!board || !given.length || board.art !== null) return given;
  const side = board.turned_for.some((each) => each === seat) ? -1 : 1;
  const whole = new Bounds(Object.values(board.places).flat());
  const isUpright =
    innerWidth + AROUND_THE_TABLE_PX <= innerHeight &&
    isFlat(whole) &&
    whole.width <= LONGEST_UPRIGHT;
  return given.map(([x, y]) => (isUpright ? [side * y, -side * x] : [side * x, side * y]));
}

/**
 * @param {Scene} scene
 * @param {string} name A var's or an open die's.
 * @param {number | null} seat
 */
export const varPoints = (scene, name, seat) =>
  boardPoints(scene, seat === null ? name : `${name}-${scene.letterOf(seat)}`);

/**
 * @param {Scene} scene
 * @param {Pawn[]} pawns
 */
export function drawBoard(scene, pawns) {
  const { look, view } = scene;
  if (!look.board) return null;
  const zones = view.zones.filter((zone) => isOnBoard(scene, zone));
  const values = holdersOf(view).flatMap(({ seat, vars }) =>
    Object.entries(seat === null ? { ...vars, ...view.dice } : vars)
      .map(([name, value]) => ({ seat, name, value, point: varPoints(scene, name, seat)[0] }))
      .filter(({ name, point }) => point && look.vars[name].style !== "pawn"),
  );
  /** @type {Map<string | undefined, Point>} */
  const slotAt = new Map(
    zones.flatMap((zone) => {
      const points = boardPoints(scene, zone.id);
      return slotsOf(zone).map((slot, index) => [slot.id, points[index]]);
    }),
  );
  const standing = pawns.flatMap((pawn) => {
    const { name, seat, slot, number } = pawn;
    const point = number === undefined ? slotAt.get(slot) : varPoints(scene, name, seat)[number];
    return point ? [{ pawn, point, size: 0.85 }] : [];
  });
  if (!zones.length && !values.length && !standing.length) return null;

  const everywhere = Object.keys(look.board.places).flatMap((id) => boardPoints(scene, id));
  const bounds = new Bounds(everywhere, 0.1);
  return plan(
    bounds,
    {
      classes: ["board", isFlat(bounds) && "flat"],
      colour: look.board.colour,
      label: "board",
      zoom: `${scene.seat}`,
    },
    backdrop(look, look.board.art),
    zones.map((zone) =>
      html(
        "div",
        {
          class: "layer",
          role: "group",
          "aria-label": scene.zoneTitle(zone),
          "data-zone": zone.id,
        },
        placedZone(scene, zone, bounds),
      ),
    ),
    values.map(({ seat, name, value, point }) =>
      html(
        "div",
        { class: "placed", style: bounds.at(point) },
        seat === null && Object.hasOwn(view.dice, name)
          ? drawOpenDie(scene, name, value)
          : drawVar(scene, name, value, seat),
      ),
    ),
    drawPawns(scene, bounds, standing),
  );
}

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {Bounds} bounds
 */
function placedZone(scene, zone, bounds) {
  const points = boardPoints(scene, zone.id);
  if (zone.slots) {
    return zone.slots.map((slot, index) => [
      drawSlot(scene, plainSite(zone, index, points[index]), bounds),
      slotPiles(scene, bounds, slot, points[index]),
    ]);
  }
  if (points.length === 1) return stack(scene, zone, bounds.at(points[0], 0.9));
  return [
    points.map((point) =>
      html(
        "span",
        { class: "slot", style: { ...bounds.at(point), "--owner": scene.ownerColour(zone.owner) } },
        html("span", { class: "floor" }),
      ),
    ),
    positionsInOrder(scene, zone).map((position, at) =>
      pieceInPile(scene, zone, position, bounds.at(points[at % points.length], 0.9)),
    ),
    !piecesOf(zone).length &&
      scene.picker.isLit([zone.id]) &&
      emptyPile(scene, zone, bounds.at(points[0], 0.9)),
  ];
}
