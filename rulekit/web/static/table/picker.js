// Turns taps into a move: each tap narrows the legal moves by their next choice.

/** @import { Choice, Moment, Spot, Value, Zone } from "#formats" */
/** @import { Look } from "../common/look.js" */
import {
  columnKey,
  isForeign,
  pieceIn,
  pieceKey,
  piecesOf,
  positionKey,
  seatIn,
  slotsOf,
} from "./view.js";

/** @typedef {{id: string, keys: string[]}} Tapped */
/** @typedef {{move: string, action: string, choices: Choice[]}} Offer */
/** @typedef {{offer: Offer, step: number}} Step A legal move, and how many choices are made. */
/**
 * A step with its next choice, and the keys of what can be tapped for that.
 * If several things are chosen at once, `items` has a key for each.
 * @typedef {Step & {choice?: Choice, keys: string[], items?: string[]}} Path
 */

/** @type {(some: string[], others: string[]) => boolean} */
const overlap = (some, others) => some.some((key) => others.includes(key));

export class Picker {
  /** @type {string[]} The ids of the things that have made a choice. */
  picked = [];
  /** @type {Tapped[]} What has been tapped toward a choice of several things. */
  basket = [];
  isNarrowed = false;
  /** @type {Path[]} */
  paths = [];
  /** @type {Spot[]} */
  #spots = [];
  /** @type {Set<string>} */
  #litKeys = new Set();

  /**
   * @param {Look} look
   * @param {Pick<Moment, "view" | "legal" | "choices">} moment
   */
  constructor(look, { view, legal, choices }) {
    this.look = look;
    this.view = view;
    /** @type {Offer[]} */
    this.offers = legal.map((move, at) => ({
      move,
      action: move.split(" ")[0],
      choices: choices[at],
    }));
    this.reset();
  }

  reset() {
    this.picked = [];
    this.basket = [];
    this.isNarrowed = false;
    this.#follow(this.offers.map((offer) => ({ offer, step: 0 })));
  }

  get hasBegun() {
    return this.isNarrowed || this.basket.length > 0;
  }

  /** @param {string[]} keys */
  isLit(keys) {
    return keys.some((key) => this.#litKeys.has(key));
  }

  /** @param {string} id */
  isPicked(id) {
    return this.picked.includes(id) || this.basket.some((thing) => thing.id === id);
  }

  /** @param {Zone} zone */
  needsPiecesOf(zone) {
    const top = piecesOf(zone).length - 1;
    return this.#spots.some(
      (spot) => spot.place === zone.id && spot.position !== null && spot.position !== top,
    );
  }

  /** @param {Zone} zone */
  needs(zone) {
    const ids = [zone.id, ...slotsOf(zone).map((slot) => slot.id)];
    return this.#spots.some((spot) => ids.includes(spot.place));
  }

  /**
   * @param {Tapped} thing
   * @returns {string | boolean} The move that it completes, or whether it goes part of the way.
   */
  tap(thing) {
    if (this.picked.includes(thing.id)) {
      this.reset();
      return true;
    }
    const single = this.paths.filter((path) => !path.items && overlap(path.keys, thing.keys));
    const exact = single.length ? single : this.#inColumn(thing);
    if (exact.length) {
      this.picked.push(thing.id);
      return this.choose(exact);
    }
    if (this.paths.some((path) => path.items && overlap(path.keys, thing.keys))) {
      const others = this.basket.filter((each) => each.id !== thing.id);
      this.basket = others.length < this.basket.length ? others : [...others, thing];
      return true;
    }
    const fresh = this.offers.map((offer) => this.#path({ offer, step: 0 }));
    if (!this.isNarrowed || !fresh.some((path) => overlap(path.keys, thing.keys))) return false;
    this.reset();
    return this.tap(thing);
  }

  /**
   * Takes the next choice of these paths as made.
   * @param {Path[]} paths
   * @returns {string | true}
   */
  choose(paths) {
    const next = paths.map(({ offer, step }) => ({ offer, step: step + 1 }));
    if (next.length === 1 && next[0].step >= next[0].offer.choices.length)
      return next[0].offer.move;
    this.basket = [];
    this.isNarrowed = true;
    this.#follow(next);
    return true;
  }

  /**
   * The paths of an action whose several pieces are exactly those in the basket.
   * @param {string} action
   */
  filled(action) {
    const basket = this.basket;
    return this.paths.filter((path) => {
      if (path.offer.action !== action || path.items?.length !== basket.length) return false;
      const left = [...path.items];
      return basket.every((thing) => {
        const at = left.findIndex((key) => thing.keys.includes(key));
        return at >= 0 && left.splice(at, 1);
      });
    });
  }

  /**
   * What the server needs in order to say why a tap is refused.
   * @returns {{action?: string, chosen: string[]}}
   */
  soFar() {
    const [path] = this.paths;
    if (!this.isNarrowed || !path) return { chosen: [] };
    return {
      action: path.offer.action,
      chosen: path.offer.choices.slice(0, path.step).map((c) => c.word),
    };
  }

  /** @param {Step[]} steps */
  #follow(steps) {
    this.paths = this.#skipForegone(steps).map((step) => this.#path(step));
    this.#spots = this.paths.flatMap((path) => path.choice?.spots ?? []);
    // A piece in one's hand stands for its field's value only if no piece is to be chosen as itself.
    for (const { choice, keys } of this.#spots.length ? [] : this.paths) {
      if (typeof choice?.value === "string") keys.push(`${choice.name}=${choice.value}`);
    }
    this.#litKeys = new Set(this.paths.flatMap((path) => path.keys));
  }

  /**
   * A choice needs no tap if it has one value, or is the player whose place is chosen next.
   * @param {Step[]} steps
   * @returns {Step[]}
   */
  #skipForegone(steps) {
    /** @type {Map<string, Set<string | undefined>>} */
    const wordsOf = new Map();
    for (const { offer, step } of steps) {
      const words = wordsOf.get(offer.action) ?? new Set();
      wordsOf.set(offer.action, words.add(offer.choices[step]?.word));
    }
    /** @param {string | undefined} place */
    const ownerOf = (place) =>
      this.view.zones.find(
        (zone) => zone.id === place || zone.slots?.some((slot) => slot.id === place),
      )?.owner;
    /** @param {Step} each */
    const isForegone = ({ offer, step }) => {
      const [choice, next] = offer.choices.slice(step);
      if (!next || choice.spots.length) return false;
      const seat = seatIn(choice.value);
      const isImplied = seat !== null && seat === ownerOf(next.spots[0]?.place);
      return isImplied || wordsOf.get(offer.action)?.size === 1;
    };
    if (!steps.some(isForegone)) return steps;
    return this.#skipForegone(
      steps.map((each) => (isForegone(each) ? { ...each, step: each.step + 1 } : each)),
    );
  }

  /**
   * @param {Step} each
   * @returns {Path}
   */
  #path({ offer, step }) {
    const choice = offer.choices[step];
    if (!choice) return { offer, step, keys: step ? [] : this.#handles(offer.action) };
    const { spots, value, word } = choice;
    if (!Array.isArray(value)) {
      const keys = spots.map((spot) => this.#key(spot, value, word));
      return { offer, step, choice, keys: keys.length ? keys : [`row:${word}`] };
    }
    if (spots.length !== value.length) return { offer, step, choice, keys: [] };
    const items = spots.map((spot, at) => this.#key(spot, value[at], word));
    return { offer, step, choice, keys: [...items], items };
  }

  /**
   * Pieces that are alike are one choice, so any of them will do.
   * @param {Spot} spot
   * @param {Value} value
   * @param {string} word
   */
  #key({ place, position }, value, word) {
    const isPile = this.view.zones.some((zone) => zone.id === place && zone.pieces);
    const piece = pieceIn(value);
    if (!piece || !isPile) return place;
    return piece.hidden || word.includes("#")
      ? positionKey(place, position)
      : pieceKey(place, piece);
  }

  /**
   * The zone or die that the look says can be tapped for an action with no choices.
   * @param {string} action
   */
  #handles(action) {
    const { on } = this.look.actions[action];
    const zones = this.view.zones.filter(
      (zone) => zone.name === on && !isForeign(zone, this.view.seat),
    );
    return on === null ? [] : [`die:${on}`, ...zones.map((zone) => zone.id)];
  }

  /** @param {Tapped} thing */
  #inColumn(thing) {
    const ids = this.view.zones.flatMap((zone) =>
      slotsOf(zone)
        .filter((_, index) => thing.keys.includes(columnKey(zone, index)))
        .map((slot) => slot.id),
    );
    const found = this.paths.filter((path) => !path.items && overlap(path.keys, ids));
    return new Set(found.map((path) => path.keys[0])).size === 1 ? found : [];
  }
}
