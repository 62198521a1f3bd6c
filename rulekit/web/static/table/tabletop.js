// Arranges the whole table: the other players, the middle, and one's own place.

/** @import { Player, Vars, Zone } from "#formats" */
/** @import { Attributes } from "../common/dom.js" */
/** @import { Pawn } from "./pawns.js" */
/** @import { Scene } from "./scene.js" */
import { html } from "../common/dom.js";
import { drawBoard, varPoints } from "./board.js";
import { layoutOf, partsOf, wholeOf } from "./layouts.js";
import { findPawns } from "./pawns.js";
import { seatPicture } from "./pieces.js";
import { drawPile, hostSlot, isHandled, isOpenedForChoice, pileForm } from "./piles.js";
import { drawSlots, isOnBoard, ringAround, ringForDice } from "./plans.js";
import { drawSheets } from "./sheets.js";
import { drawOpenDie, drawVar } from "./values.js";
import { isForeign, slotsOf } from "./view.js";

const LONG_LINE = 16;
const MOST_IN_A_PANEL = 25;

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
  if (isOnBoard(scene, zone) || wholeOf(scene, zone) !== zone) return false;
  if (hostSlot(scene, zone)) return scene.picker.gathersFrom(zone);
  if (zone.pieces && ringAround(scene, settingsOf(scene, zone))) return false;
  const isNeeded = [zone, ...partsOf(scene, zone)].some((each) => scene.picker.needs(each));
  return settingsOf(scene, zone).style !== "hidden" || isNeeded;
}

/** @type {(scene: Scene, zone: Zone) => boolean} */
const isTappedWhole = ({ look, seat }, zone) =>
  !isForeign(zone, seat) && Object.values(look.actions).some(({ on }) => on === zone.name);

/**
 * Zones that are opened only for a choice lie in a tray over the table, which so stays as it is.
 * The tray may cover nothing else that is to be chosen.
 * @param {Scene} scene
 */
function zonesInTray(scene) {
  const { picker, look } = scene;
  const needed = [...new Set(picker.zonesNeeded.map((zone) => wholeOf(scene, zone)))];
  const hasHandle = picker.paths.some(({ offer }) => {
    const { on, on_pawn: onPawn } = look.actions[offer.action];
    return on !== null || onPawn !== null;
  });
  return needed.every((zone) => isOpenedForChoice(scene, zone)) && !hasHandle ? needed : [];
}

/**
 * The tray covers the table, so it repeats the numbers that the look draws large: coins to spend.
 * @param {Scene} scene
 */
function figuresToChooseBy({ view, seat, look }) {
  return Object.entries({ ...view.vars, ...(seat !== null && view.players[seat].vars) })
    .filter(([name, value]) => typeof value === "number" && look.vars[name].style === "big")
    .map(([name, value]) =>
      html("div", { class: "chip" }, look.label(name), html("b", {}, String(value))),
    );
}

/** @param {boolean} isAside */
function traySwitch(isAside) {
  const attributes = { type: "button", "data-tray": isAside ? "aside" : "open" };
  return html("button", attributes, isAside ? "Back to your choice" : "See the table");
}

/**
 * @param {Scene} scene
 * @param {number | null} seat
 */
function scoreChip({ look: { score }, scores }, seat) {
  const value = scores[seat ?? 0];
  if (!score || value == null || score.is_shared !== (seat === null)) return null;
  const text = score.goal === null ? `${value}` : `${value} of ${score.goal}`;
  const attributes = { class: "chip score", role: "img", "aria-label": `${score.label} ${text}` };
  const figure = html("b", { "data-value": value }, text.replace(" of ", "/"));
  return html("div", attributes, html("span", {}, score.label), figure);
}

/** @type {(scene: Scene, zone: Zone) => boolean} */
const isTooFine = (scene, zone) =>
  zone.owner !== null && (slotsOf(zone).length > MOST_IN_A_PANEL || isFreeform(scene, zone));

/** @type {(scene: Scene, zone: Zone) => boolean} */
const isFreeform = (scene, zone) =>
  zone.shape === "map" || partsOf(scene, zone).length > 0 || Boolean(layoutOf(scene, zone)?.grows);

/**
 * Of the players' boards that are too fine for their panels, the one last played on takes the centre.
 * @param {Scene} scene
 * @param {Zone[]} zones
 */
function featuredBoard(scene, zones) {
  const { seat, view } = scene;
  const fine = zones.filter((zone) => isTooFine(scene, zone));
  const handled = [...scene.handled].flatMap((id) =>
    view.zones.filter((zone) => zone.id === id).map((zone) => wholeOf(scene, zone).id),
  );
  const last = handled.findLast((id) => fine.some((zone) => zone.id === id));
  return fine.find((zone) => (last ? zone.id === last : zone.owner === seat));
}

/** @type {(scene: Scene, zone: Zone) => boolean} */
const isLarge = (scene, zone) =>
  zone.shape === "ring" ||
  isFreeform(scene, zone) ||
  (zone.rows ?? 1) > 2 ||
  slotsOf(zone).length > LONG_LINE;

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {Pawn[]} pawns
 */
function drawZone(scene, zone, pawns, caption = scene.zoneLabel(zone)) {
  const form = zone.pieces ? pileForm(scene, zone) : "slots";
  const isEmpty = zone.pieces?.length === 0;
  /** @type {Attributes} */
  const attributes = {
    class: [
      "zone",
      `as-${form}`,
      settingsOf(scene, zone).size,
      isLarge(scene, zone) && "main",
      isEmpty && "empty",
      isTooFine(scene, zone) && "fine",
      zone.seen_by === "others" && "to-read",
      (isHandled(scene, zone) || isTappedWhole(scene, zone)) && "handled",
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
      (!isLarge(scene, zone) || isTooFine(scene, zone)) &&
      html("span", { class: "caption", "aria-hidden": "true" }, caption),
  );
}

/**
 * @param {Scene} scene
 * @param {Zone} zone
 */
function captionInMiddle(scene, zone) {
  /** @param {Zone} other */
  const isRival = (other) =>
    other !== zone && other.owner === zone.owner && settingsOf(scene, other).middle;
  const isNameEnough = zone.owner !== null && !scene.view.zones.some(isRival);
  return isNameEnough ? scene.nameOf(zone.owner ?? 0) : scene.zoneTitle(zone);
}

/**
 * @param {Scene} scene
 * @param {Vars} holder
 * @param {number | null} seat
 */
function looseVars(scene, holder, seat) {
  /** @param {string} name */
  const isLoose = (name) =>
    !varPoints(scene, name, seat).length &&
    !ringAround(scene, scene.look.vars[name]) &&
    (name !== scene.look.score?.of || scene.look.vars[name].style !== null);
  const vars = Object.entries(holder.vars)
    .filter(([name]) => isLoose(name))
    .map(([name, value]) => drawVar(scene, name, value, seat));
  const { score } = scene.look;
  const isOwnWay = score?.counts === "var" && scene.look.vars[score.of].style !== null;
  return [isOwnWay ? null : scoreChip(scene, seat), ...vars].filter((drawn) => drawn !== null);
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
    : seat === scene.seat && !(view.over && scene.isShared)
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
      scene.picker.isLit([`seat:${seat}`]) && "choosable",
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
  const isSpare = (zone) =>
    hasPile &&
    zone.pieces?.length === 0 &&
    pileForm(scene, zone) !== "count" &&
    !scene.picker.isLit([zone.id]);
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
 * @param {boolean} isTrayAside
 */
export function drawTabletop(scene, here, isTrayAside) {
  const { view } = scene;
  const pawns = findPawns(scene);
  const inTray = zonesInTray(scene);
  const zones = view.zones.filter((zone) => isOnItsOwn(scene, zone) && !inTray.includes(zone));
  const featured = featuredBoard(scene, zones);
  const shared = zones.filter(
    (zone) => zone.owner === null || zone === featured || settingsOf(scene, zone).middle,
  );
  const owned = zones.filter((zone) => !shared.includes(zone));
  const first = scene.seat === null ? 0 : scene.seat + 1;
  // Players who have nothing in front of them share one row, which leaves the room to the board.
  const ownSeat = owned.length ? scene.seat : null;
  const others = [...view.players.slice(first), ...view.players.slice(0, first)].filter(
    (player) => player.seat !== ownSeat,
  );
  if (ownSeat === null) others.sort((a, b) => a.seat - b.seat);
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
    ...shared
      .filter((zone) => isLarge(scene, zone))
      .map((zone) => drawZone(scene, zone, pawns, captionInMiddle(scene, zone))),
    ...sheets,
  ].filter((drawn) => drawn !== null);
  const middle = html(
    "section",
    { class: "middle", "aria-label": "The middle of the table" },
    html(
      "div",
      { class: "zones" },
      shared
        .filter((zone) => !isLarge(scene, zone))
        .map((zone) => drawZone(scene, zone, pawns, captionInMiddle(scene, zone))),
      dice.map(([name, value]) => drawOpenDie(scene, name, value)),
      values.filter((value) => !isChip(value)),
    ),
    html("div", { class: "chips" }, values.filter(isChip)),
  );

  const hasOwnBoard = scene.seat !== null && owned.some((zone) => isLarge(scene, zone));
  const isAlone = !owned.length && !middle.querySelector(".zone, .open-die, .big-value");
  const isCentred = large.length === 1 && (isAlone || large[0].classList.contains("flat"));
  return {
    layout: [
      isCentred && "centred",
      large.some((drawn) => drawn.classList.contains("flat")) && "flat-board",
      large.length ? "around-board" : hasOwnBoard ? "own-board" : "facing",
      scene.seat === null && "watching",
    ],
    areas: [
      html("div", { class: "others", style: { "--count": others.length } }, others.map(player)),
      html("div", { class: "centre" }, large),
      middle,
      html("div", { class: "mine" }, ownSeat !== null && player(view.players[ownSeat])),
    ],
    tray: inTray.length > 0 && [
      html("div", { class: "chips" }, figuresToChooseBy(scene), traySwitch(isTrayAside)),
      inTray.map((zone) => drawZone(scene, zone, pawns, scene.zoneTitle(zone))),
    ],
  };
}
