// What every part of the drawing needs to know about the moment being drawn.

import { html } from "../common/dom.js";

export const pieceKey = (place, piece) => `${place}/${piece.name}`;
export const positionKey = (place, position) => `${place}#${position}`;

export class Scene {
  // `table` is the server's introduction; `looks` maps a place to what is lifted there.
  constructor(table, look, view, choosing, looks) {
    Object.assign(this, { table, look, view, choosing, looks, game: table.game, seat: view.seat });
    this.keysDrawn = new Set();
    this.zoneOfSlot = new Map(
      view.zones.flatMap((zone) => zone.slots?.map((slot) => [slot.id, zone]) ?? []),
    );
  }

  nameOf(seat) {
    return this.table.seats[seat]?.name ?? "";
  }

  colourOf(seat) {
    return this.look.seatColour(seat, this.view);
  }

  // The engine's sentences say "Player A".
  named(text) {
    const names = new Map(
      this.view.players.map((player) => [player.name, this.nameOf(player.seat)]),
    );
    return text.replace(/\bPlayer [A-Z]+\b/g, (found) => names.get(found) ?? found);
  }

  letterOf(seat) {
    return this.view.players[seat].name.split(" ").at(-1);
  }

  words(value) {
    if (value == null) return "none";
    if (Array.isArray(value)) return value.map((item) => this.words(item)).join(", ");
    if (value.seat != null) return this.nameOf(value.seat);
    if (value.place != null) return this.look.label(value.place);
    if (value.piece) return value.piece.hidden ? "hidden" : this.named(value.piece.label);
    if (typeof value === "boolean") return value ? "yes" : "no";
    return typeof value === "string" ? this.look.label(value) : String(value);
  }

  zoneLabel(zone) {
    const others = zone.keys
      .filter((key) => key?.seat !== zone.owner)
      .map((key) => this.words(key));
    return [this.look.label(zone.name), ...others].join(" ");
  }

  zoneTitle(zone) {
    return (zone.owner === null ? "" : `${this.nameOf(zone.owner)}'s `) + this.zoneLabel(zone);
  }

  // Something to tap. `keys` are what choices call it, and `words` what a move's text might.
  thing({ id, keys, words = [], label, classes = [], style }, ...children) {
    for (const key of keys) this.keysDrawn.add(key);
    const isLit = this.choosing.isLit(keys);
    const isPicked = this.choosing.isPicked(id);
    return html(
      "button",
      {
        type: "button",
        class: ["thing", ...classes, isLit && "lit", isPicked && "picked"],
        style,
        "data-thing": id,
        "data-keys": JSON.stringify(keys),
        "data-words": JSON.stringify(words),
        "aria-label": label + (isLit ? ", can be chosen" : ""),
        "aria-pressed": isPicked && "true",
        tabindex: isLit || isPicked ? 0 : -1,
      },
      children,
    );
  }
}
