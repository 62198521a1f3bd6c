// Turns taps into a move: each tap narrows the legal moves by their next choice.

import { pieceKey, positionKey } from "./scene.js";
import { columnKey } from "./slots.js";

const overlap = (some, others) => some.some((key) => others.includes(key));

export class Choosing {
  // `frame` has the view, its legal moves, and the choices of each.
  constructor(look, { view, legal, choices }) {
    Object.assign(this, { look, view });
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

  isLit(keys) {
    return keys.some((key) => this.litKeys.has(key));
  }

  isPicked(id) {
    return this.picked.includes(id) || this.basket.some((thing) => thing.id === id);
  }

  needsPiecesOf(zone) {
    const top = zone.pieces.length - 1;
    return this.spots.some(
      (spot) => spot.place === zone.id && spot.position !== null && spot.position !== top,
    );
  }

  needs(zone) {
    const ids = [zone.id, ...(zone.slots ?? []).map((slot) => slot.id)];
    return this.spots.some((spot) => ids.includes(spot.place));
  }

  // Gives a move's text if the tap completes one, true if it goes part of the way, or else false.
  tap(thing) {
    if (this.picked.includes(thing.id)) return (this.reset(), true);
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

  // Takes the next choice of these paths as made.
  choose(paths) {
    const next = paths.map(({ offer, step }) => ({ offer, step: step + 1 }));
    if (next.length === 1 && next[0].step >= next[0].offer.choices.length)
      return next[0].offer.move;
    this.basket = [];
    this.isNarrowed = true;
    this.#follow(next);
    return true;
  }

  // The paths of an action whose several pieces are exactly those in the basket.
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

  // What the server needs in order to say why a tap is refused.
  soFar() {
    const [path] = this.paths;
    if (!this.isNarrowed || !path) return { chosen: [] };
    return {
      action: path.offer.action,
      chosen: path.offer.choices.slice(0, path.step).map((c) => c.word),
    };
  }

  #follow(steps) {
    this.paths = this.#skipForegone(steps).map((step) => this.#path(step));
    this.spots = this.paths.flatMap((path) => path.choice?.spots ?? []);
    // A piece in one's hand stands for its field's value only if no piece is to be chosen as itself.
    for (const path of this.paths) {
      const { choice } = path;
      const isValue =
        choice && !path.items && !choice.spots.length && typeof choice.value === "string";
      if (isValue && !this.spots.length) path.keys.push(`${choice.name}=${choice.value}`);
    }
    this.litKeys = new Set(this.paths.flatMap((path) => path.keys));
  }

  // A choice needs no tap if it has one value, or is the player whose place is chosen next.
  #skipForegone(steps) {
    const wordsOf = new Map();
    for (const { offer, step } of steps) {
      wordsOf.set(
        offer.action,
        (wordsOf.get(offer.action) ?? new Set()).add(offer.choices[step]?.word),
      );
    }
    const ownerOf = (place) =>
      this.view.zones.find(
        (zone) => zone.id === place || zone.slots?.some((slot) => slot.id === place),
      )?.owner;
    const isForegone = ({ offer, step }) => {
      const [choice, next] = offer.choices.slice(step);
      if (!next || choice.spots.length) return false;
      const isImplied =
        choice.value?.seat != null && choice.value.seat === ownerOf(next.spots[0]?.place);
      return isImplied || wordsOf.get(offer.action).size === 1;
    };
    if (!steps.some(isForegone)) return steps;
    return this.#skipForegone(
      steps.map((each) => (isForegone(each) ? { ...each, step: each.step + 1 } : each)),
    );
  }

  #path({ offer, step }) {
    const choice = offer.choices[step];
    if (!choice) return { offer, step, keys: step ? [] : this.#handles(offer.action) };
    if (!Array.isArray(choice.value)) {
      const keys = choice.spots.map((spot) => this.#key(spot, choice.value, choice.word));
      return { offer, step, choice, keys: keys.length ? keys : [`row:${choice.word}`] };
    }
    if (choice.spots.length !== choice.value.length) return { offer, step, choice, keys: [] };
    const items = choice.spots.map((spot, at) => this.#key(spot, choice.value[at], choice.word));
    return { offer, step, choice, keys: [...items], items };
  }

  // Pieces that are alike are one choice, so any of them will do.
  #key({ place, position }, value, word) {
    const isPile = this.view.zones.some((zone) => zone.id === place && zone.pieces);
    if (!value?.piece || !isPile) return place;
    return value.piece.hidden || word.includes("#")
      ? positionKey(place, position)
      : pieceKey(place, value.piece);
  }

  // The zone or die that `look` says can be tapped for an action with no choices.
  #handles(action) {
    const { on } = this.look.settings("actions", action);
    const zones = this.view.zones.filter(
      (zone) => zone.name === on && [null, this.view.seat].includes(zone.owner),
    );
    return on == null ? [] : [`die:${on}`, ...zones.map((zone) => zone.id)];
  }

  #inColumn(thing) {
    const ids = this.view.zones.flatMap(
      (zone) =>
        zone.slots
          ?.filter((_, index) => thing.keys.includes(columnKey(zone, index)))
          .map((s) => s.id) ?? [],
    );
    const found = this.paths.filter((path) => !path.items && overlap(path.keys, ids));
    return new Set(found.map((path) => path.keys[0])).size === 1 ? found : [];
  }
}
