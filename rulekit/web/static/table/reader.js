// Opens a card large enough to read. A tap on a card with a title only opens it, and a button
// under it then makes the choice, so that nobody plays a card by wanting to read it.

/** @import { Piece, SeenPiece, Zone } from "#formats" */
/** @import { Scene } from "./scene.js" */
import { framed } from "../common/art.js";
import { byId, html, redraw } from "../common/dom.js";
import { inkOn } from "../common/look.js";
import { capitalised } from "../common/text.js";
import { isTitled, printOf } from "./cards.js";
import { positionsInOrder } from "./piles.js";
import { described, varsOf } from "./values.js";
import { isForeign, isSet, piecesOf, positionKey, slotsOf } from "./view.js";

const COVERED = ["top", "tray", "dock", "cancel"];

/** @typedef {{id: string | null, piece: SeenPiece, zone?: Zone}} Card `id` is that of its thing. */

/** @param {string | null} id */
const drawnAs = (id) =>
  /** @type {HTMLElement | null} */ (
    id && document.querySelector(`:is(#top, #tray) [data-thing="${CSS.escape(id)}"]`)
  );

/**
 * The cards of a zone that the seat sees, in the order in which they are drawn.
 * @param {Scene} scene
 * @param {Zone} zone
 * @returns {(Card & {id: string})[]}
 */
function cardsIn(scene, zone) {
  /** @type {[string, Piece | null][]} */
  const lying = zone.pieces
    ? positionsInOrder(scene, zone).map((at) => [positionKey(zone.id, at), piecesOf(zone)[at]])
    : slotsOf(zone).map(({ id, piece }) => [id, piece]);
  return lying.flatMap(([id, piece]) =>
    piece && !piece.hidden && isTitled(scene, piece) ? [{ id, piece, zone }] : [],
  );
}

/** @type {(a: Card, b: Card) => boolean} */
const areAlike = (a, b) => JSON.stringify(a.piece) === JSON.stringify(b.piece);

/**
 * The attributes by which a name in the story opens its card.
 * @param {Scene} scene
 * @param {Piece | null | undefined} piece
 */
export const opener = (scene, piece) =>
  piece && !piece.hidden && isTitled(scene, piece) ? { "data-card": JSON.stringify(piece) } : null;

export class Reader {
  /** @type {Card | null} */
  #card = null;
  #phase = "";

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  get isOpen() {
    return this.#card !== null;
  }

  close() {
    this.#card = null;
  }

  /**
   * Takes a tap that is for reading. Otherwise it gives the control that the tap is for: the one
   * that was tapped, or the card whose button was pressed.
   * @param {Scene} scene
   * @param {HTMLElement | null} control
   * @param {Element} target
   * @returns {HTMLElement | null | "taken"}
   */
  take(scene, control, target) {
    const open = this.#card;
    if (!open || !target.closest("#reader")) {
      const card = this.#cardAt(scene, control, target);
      if (!card) return control;
      this.#show(card);
      byId("reader").focus();
      return "taken";
    }
    const wish = control?.dataset.reader;
    if (wish === "next" || wish === "previous") {
      const cards = this.#leaves(scene, open);
      const at = cards.indexOf(open) + (wish === "next" ? 1 : -1);
      this.#show(cards.at(at % cards.length) ?? open);
    } else if (wish || !target.closest(".page")) {
      const thing = this.#thing(scene, open);
      this.#show(null);
      thing?.focus();
      if (wish === "choose" && thing) return thing;
    }
    return "taken";
  }

  /**
   * Call it after the table is drawn.
   * @param {Scene} scene
   */
  draw(scene) {
    const { over, question } = scene.view;
    const isRace = question?.manner === "race" && scene.picker.offers.length > 0;
    // The start of a race must be seen, and at the end others may look at the screen.
    const phase = over ? "over" : isRace ? `race ${scene.view.at}` : "";
    if (phase && phase !== this.#phase) this.close();
    this.#phase = phase;
    const card = this.#card;
    redraw(byId("reader"), card && this.#parts(scene, card));
    for (const id of COVERED) {
      byId(id).inert = card !== null;
      for (const lit of card ? byId(id).querySelectorAll(".lit") : []) lit.classList.remove("lit");
    }
  }

  /** @param {Card | null} card */
  #show(card) {
    this.#card = card;
    this.changed();
  }

  /**
   * @param {Scene} scene
   * @param {HTMLElement | null} control
   * @param {Element} target
   * @returns {Card | undefined}
   */
  #cardAt(scene, control, target) {
    const named = target.closest("[data-card]")?.getAttribute("data-card");
    if (named) return { id: null, piece: JSON.parse(named) };
    const id = control?.dataset.thing;
    if (!control || !id) return undefined;
    const { picker, view } = scene;
    // A race can't wait, and taking a choice back does no harm.
    const isRace = view.question?.manner === "race" && control.matches(".lit");
    if (isRace || picker.picked.includes(id) || picker.basket.some((each) => each.id === id))
      return undefined;
    const cards = view.zones.flatMap((zone) => cardsIn(scene, zone));
    const counted = control.matches(".lit") ? [] : cards.filter(({ zone }) => zone?.id === id);
    return cards.find((card) => card.id === id) ?? counted.at(-1);
  }

  /**
   * What the card is drawn as, if it still lies where it was opened.
   * @param {Scene} scene
   * @param {Card} card
   */
  #thing(scene, card) {
    const there = this.#neighbours(scene, card).filter((each) => areAlike(each, card));
    return drawnAs((there.find(({ id }) => id === card.id) ?? there[0])?.id ?? null);
  }

  /** @type {(scene: Scene, card: Card) => Card[]} */
  #neighbours = (scene, card) =>
    scene.view.zones.flatMap((zone) => (zone.id === card.zone?.id ? cardsIn(scene, zone) : []));

  /**
   * One of each different card of its zone, with the open one among them.
   * @param {Scene} scene
   * @param {Card} open
   */
  #leaves(scene, open) {
    const cards = this.#neighbours(scene, open).map((card) => (areAlike(card, open) ? open : card));
    const byFace = new Map([...cards, open].map((card) => [JSON.stringify(card.piece), card]));
    return [...byFace.values()];
  }

  /**
   * @param {Scene} scene
   * @param {Card} card
   */
  #parts(scene, card) {
    const hasOthers = this.#leaves(scene, card).length > 1;
    const alike = this.#neighbours(scene, card).filter((each) => areAlike(each, card)).length;
    const where = card.zone && alike > 0 && scene.zoneTitle(card.zone);
    /** @type {(wish: string, label: string, sign: string) => HTMLElement} */
    const quiet = (wish, label, sign) =>
      button(wish, wish, { class: "action quiet lit", "aria-label": label }, sign);
    return [
      page(scene, card.piece, where && (alike > 1 ? `${where}: ${alike}` : where)),
      quiet("close", "Close the card", "✕"),
      hasOthers && quiet("previous", "The card before", "‹"),
      hasOthers && quiet("next", "The next card", "›"),
      choosing(scene, card, this.#thing(scene, card)),
    ];
  }
}

/** @type {(wish: string, meaning: string, more: Record<string, string>, text: string) => HTMLElement} */
const button = (wish, meaning, more, text) =>
  html(
    "button",
    { type: "button", "data-reader": wish, "data-meaning": `reader:${meaning}`, ...more },
    text,
  );

/**
 * The button that does what a tap on the card would: choose it, or tell why that can't be done.
 * @param {Scene} scene
 * @param {Card} card
 * @param {HTMLElement | null} thing
 */
function choosing({ picker, look, seat }, { zone }, thing) {
  if (!thing || !zone || thing.matches(".picked")) return null;
  const { thing: id, keys = "[]", meaning = "" } = thing.dataset;
  const paths = picker.pathsOf(JSON.parse(keys), id);
  const actions = [...new Set(paths.map(({ offer }) => look.label(offer.action)))];
  if (!actions.length) {
    const isInQuestion = picker.needs(zone) || (zone.owner !== null && !isForeign(zone, seat));
    const isAsked = isInQuestion && picker.offers.length > 0;
    return isAsked && button("choose", "why", { class: "action quiet" }, "Why not now?");
  }
  const isPlain = actions.length === 1 && !paths[0].items;
  const text = isPlain ? capitalised(actions[0]) : "Choose";
  return button("choose", meaning, { class: "action lit" }, text);
}

/**
 * @param {Scene} scene
 * @param {SeenPiece} piece
 * @param {string | false | undefined} where
 */
function page(scene, piece, where) {
  const { look } = scene;
  const { colour, picture, marks } = printOf(scene, piece);
  const fields = Object.entries(piece.fields)
    .filter(([name, value]) => name !== "name" && isSet(value))
    .filter(([name, value]) => value !== 0 || marks.some(([shown]) => shown === name))
    .map(([name, value]) => ({ label: look.label(name), value }));
  const facts = [...fields, ...varsOf(scene, piece)].map((each) => described(scene, each));
  const tags = (piece.tags ?? []).map((tag) => look.label(tag));
  return html(
    "article",
    { class: "page", tabindex: 0, style: { "--tint": colour, "--on-tint": inkOn(colour) } },
    html("h2", { dir: "auto" }, piece.label),
    picture && framed(picture),
    html("p", { dir: "auto" }, piece.text),
    html(
      "ul",
      {},
      [...facts, ...tags].map((fact) => html("li", { dir: "auto" }, fact)),
    ),
    where && html("small", {}, where),
  );
}
