// Arranges the whole table: the other players, the middle, and one's own place.

/** @import { Player, Vars, Zone } from "#formats" */
/** @import { Attributes } from "../common/dom.js" */
/** @import { Pawn } from "./pawns.js" */
/** @import { Scene } from "./scene.js" */
import { html } from "../common/dom.js";
import { drawBoard, varPoints } from "./board.js";
import { findPawns } from "./pawns.js";
import { seatPicture } from "./pieces.js";
import { drawPile, pileForm } from "./piles.js";
import { drawSlots, hostSlot, isOnBoard, ringAround, ringForDice } from "./plans.js";
import { drawSheets } from "./sheets.js";
import { drawOpenDie, drawVar } from "./values.js";

/**
 * @param {Scene} scene
 * @param {Zone} zone
 */
const settingsOf = (scene, zone) => scene.look.zones[zone.name];

/**
 * @param {Scene} scene
 * @param {Zone} zone
 */
function isOnItsOwn(scene, zone) {
  if (isOnBoard(scene, zone) || hostSlot(scene, zone)) return false;
  if (zone.pieces && ringAround(scene, settingsOf(scene, zone))) return false;
  return settingsOf(scene, zone).style !== "hidden" || scene.picker.needs(zone);
}

/** @param {Zone} zone */
const isLarge = (zone) => zone.shape === "ring" || (zone.shape === "grid" && (zone.rows ?? 1) > 2);

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {Pawn[]} pawns
 */
function drawZone(scene, zone, pawns, isInMiddle = false) {
  const form = zone.pieces ? pileForm(scene, zone) : "slots";
  /** @param {Zone} other */
  const hasRival = (other) =>
    other !== zone && other.owner === zone.owner && settingsOf(scene, other).middle;
  /** @param {number} owner */
  const title = (owner) =>
    scene.view.zones.some(hasRival) ? scene.zoneTitle(zone) : scene.nameOf(owner);
  const caption = isInMiddle && zone.owner !== null ? title(zone.owner) : scene.zoneLabel(zone);
  const isEmpty = zone.pieces?.length === 0;
  /** @type {Attributes} */
  const attributes = {
    class: [
      "zone",
      `as-${form}`,
      settingsOf(scene, zone).size,
      isLarge(zone) && "main",
      isEmpty && "empty",
    ],
    role: "group",
    "aria-label": scene.zoneTitle(zone),
    "data-zone": zone.id,
  };
  return html(
    "div",
    attributes,
    zone.pieces ? drawPile(scene, zone) : drawSlots(scene, zone, pawns),
    form !== "count" &&
      !isLarge(zone) &&
      html("span", { class: "caption", "aria-hidden": "true" }, caption),
  );
}

/**
 * @param {Scene} scene
 * @param {Vars} holder
 * @param {number | null} seat
 */
function looseVars(scene, holder, seat) {
  /** @param {string} name */
  const isLoose = (name) =>
    !varPoints(scene, name, seat).length && !ringAround(scene, scene.look.vars[name]);
  return Object.entries(holder.vars)
    .filter(([name]) => isLoose(name))
    .map(([name, value]) => drawVar(scene, name, value, seat))
    .filter((drawn) => drawn !== null);
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {Zone[]} zones
 * @param {Pawn[]} pawns
 * @param {Set<number>} here
 */
function drawPlayer(scene, player, zones, pawns, here) {
  const { view } = scene;
  const { seat } = player;
  const isAsked = view.to_move.includes(seat);
  const isBot = scene.table.seats[seat].bot;
  const note = player.out
    ? "out"
    : seat === scene.seat
      ? "you"
      : isBot
        ? "bot"
        : here.has(seat)
          ? ""
          : "away";
  const isWinner = view.winners.includes(seat);
  /** @type {Attributes} */
  const attributes = {
    class: [
      "player",
      isAsked && "asked",
      player.out && "out",
      isWinner && "winner",
      note === "away" && "away",
    ],
    style: { "--seat": scene.colourOf(seat) },
    "aria-label": scene.nameOf(seat) + (isAsked ? ", to move" : ""),
    "data-seat": seat,
  };
  const all = zones.filter((zone) => zone.owner === seat);
  // An empty pile keeps its place only while the player has no other.
  const hasPile = all.some((zone) => zone.pieces?.length && pileForm(scene, zone) !== "count");
  /** @param {Zone} zone */
  const isSpare = (zone) => hasPile && zone.pieces?.length === 0 && !scene.picker.isLit([zone.id]);
  const own = all.filter((zone) => !isSpare(zone)).map((zone) => drawZone(scene, zone, pawns));
  /** @param {Element} zone */
  const isCount = (zone) => zone.classList.contains("as-count");
  return html(
    "section",
    attributes,
    html(
      "header",
      {},
      html(
        "h2",
        {},
        seatPicture(scene, seat),
        html("bdi", {}, scene.nameOf(seat)),
        note && html("small", {}, note),
      ),
      looseVars(scene, player, seat),
      own.filter(isCount),
    ),
    html(
      "div",
      { class: "zones" },
      own.filter((zone) => !isCount(zone)),
    ),
  );
}

/**
 * `here` holds the seats that have a screen open. Gives the areas, and the name of their layout.
 * @param {Scene} scene
 * @param {Set<number>} here
 */
export function drawTabletop(scene, here) {
  const { view } = scene;
  const pawns = findPawns(scene);
  const zones = view.zones.filter((zone) => isOnItsOwn(scene, zone));
  const shared = zones.filter((zone) => zone.owner === null || settingsOf(scene, zone).middle);
  const owned = zones.filter((zone) => !shared.includes(zone));
  const first = scene.seat === null ? 0 : scene.seat + 1;
  const others = [...view.players.slice(first), ...view.players.slice(0, first)].filter(
    (p) => p.seat !== scene.seat,
  );
  /** @param {Player} each */
  const player = (each) => drawPlayer(scene, each, owned, pawns, here);

  const board = drawBoard(scene, pawns);
  const sheets = drawSheets(scene);
  const values = looseVars(scene, view, null);
  /** @param {Element} value */
  const isChip = (value) => value.classList.contains("chip");
  const dice = Object.entries(view.dice).filter(
    ([name]) => !varPoints(scene, name, null).length && !ringForDice(scene),
  );
  const large = [
    board,
    ...shared.filter(isLarge).map((zone) => drawZone(scene, zone, pawns, true)),
    ...sheets,
  ].filter((drawn) => drawn !== null);
  const middle = html(
    "section",
    { class: "middle", "aria-label": "The middle of the table" },
    html(
      "div",
      { class: "zones" },
      shared.filter((zone) => !isLarge(zone)).map((zone) => drawZone(scene, zone, pawns, true)),
      dice.map(([name, value]) => drawOpenDie(scene, name, value)),
      values.filter((value) => !isChip(value)),
    ),
    html("div", { class: "chips" }, values.filter(isChip)),
  );

  const hasOwnBoard = scene.seat !== null && owned.some(isLarge);
  const isAlone = !owned.length && !middle.querySelector(".zone, .open-die, .big-value");
  const isCentred = large.length === 1 && (isAlone || large[0].classList.contains("flat"));
  return {
    layout: [
      isCentred && "centred",
      large.length ? "around-board" : hasOwnBoard ? "own-board" : "facing",
      scene.seat === null && "watching",
    ],
    areas: [
      html("div", { class: "others", style: { "--count": others.length } }, others.map(player)),
      html("div", { class: "centre" }, large),
      middle,
      html("div", { class: "mine" }, scene.seat !== null && player(view.players[scene.seat])),
    ],
  };
}
