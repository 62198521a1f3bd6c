// The form that sets a game up. The server tries each change, so a clash is explained at once.

/** @import { Preview, ShelfGame, VariantEntry } from "#formats" */
/** @import { Seat, Setting } from "./fields.js" */
import * as api from "../common/api.js";
import { fill, html } from "../common/dom.js";
import { menu, optionField, seatField, tick } from "./fields.js";
import { remember } from "./recent.js";
import { cover } from "./shelf.js";
import { variantStates } from "./variants.js";

export class Setup {
  /** @type {Record<string, Setting>} */
  options = Object.create(null);
  /** @type {Seat[]} */
  seats = [];
  players = 2;
  isOneDevice = false;
  /** @type {VariantEntry[]} */
  variants = [];
  /** @type {Preview | null} */
  preview = null;
  #asked = 0;

  /** @param {ShelfGame} game */
  constructor(game) {
    this.game = game;
    this.ticked = [...game.ticked];
    this.fields = html("div", { class: "fields" });
    this.problem = html("p", { class: "problem", role: "alert" });
  }

  async draw() {
    const { game } = this;
    this.variants = (await api.listVariants(game.name)).variants;
    await this.#refresh();
    const button = html("button", { class: "action" }, "Open the table");
    const form = html(
      "form",
      {},
      html(
        "div",
        { class: "heading" },
        cover(game),
        html("div", {}, html("h1", { tabindex: -1 }, game.title), html("p", {}, game.about)),
      ),
      this.fields,
      html("div", { class: "start" }, this.problem, button),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#open(button);
    };
    return form;
  }

  #request() {
    return {
      game: this.game.name,
      variants: this.ticked,
      options: this.options,
      players: this.players,
    };
  }

  // Variants decide which options and player counts there are, so those are found out first.
  async #refresh() {
    const asked = ++this.#asked;
    let problem = "";
    try {
      const plain = await api.preview({ game: this.game.name, variants: this.ticked });
      if (asked !== this.#asked) return;
      const [least, most] = plain.player_range;
      this.players = Math.min(Math.max(this.players, least), most);
      for (const name in this.options) if (!(name in plain.options)) delete this.options[name];
      this.preview = plain;
      const preview = await api.preview(this.#request());
      if (asked === this.#asked) this.preview = preview;
    } catch (error) {
      problem = api.complaint(error);
    }
    if (asked !== this.#asked) return;
    const focused = document.activeElement?.id;
    fill(this.problem, problem);
    fill(
      this.fields,
      this.preview && this.#seating(this.preview),
      this.#variants(),
      this.preview && this.#options(this.preview),
    );
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Preview} preview */
  #seating({ player_range: [least, most], bots }) {
    /** @type {[number, string][]} */
    const counts = Array.from({ length: most - least + 1 }, (_, at) => [
      least + at,
      `${least + at}`,
    ]);
    while (this.seats.length < this.players) this.seats.push({ name: "", who: "human" });
    const count = menu({ id: "players" }, counts, this.players, (players) => {
      this.players = players;
      this.#refresh();
    });
    const device = {
      id: "one-device",
      title: "Pass and play",
      detail: "Everyone shares this one device.",
      isTicked: this.isOneDevice,
    };
    return html(
      "fieldset",
      { class: "card" },
      html("legend", {}, "Who plays?"),
      least < most && html("label", { class: "field" }, html("strong", {}, "Players"), count),
      html(
        "ol",
        {},
        this.seats.slice(0, this.players).map((seat, at) => seatField(at, seat, bots)),
      ),
      tick(device, (isTicked) => {
        this.isOneDevice = isTicked;
      }),
    );
  }

  #variants() {
    const states = variantStates(this.variants, this.ticked);
    const fields = states.map(({ variant: { name, title, summary }, isTicked, obstacle }) => {
      const detail = [summary, obstacle && html("em", {}, ` ${obstacle}`)];
      const field = { id: `variant-${name}`, title, detail, isTicked, isDisabled: obstacle !== "" };
      return tick(field, (isOn) => {
        this.ticked = [...this.ticked.filter((each) => each !== name), ...(isOn ? [name] : [])];
        this.#refresh();
      });
    });
    return (
      fields.length > 0 &&
      html("fieldset", { class: "card variants" }, html("legend", {}, "Variants"), fields)
    );
  }

  /** @param {Preview} preview */
  #options({ options }) {
    const fields = Object.entries(options).map(([name, option]) => {
      const given = this.options[name] ?? option.value;
      const value = typeof option.value === "number" ? Number(given) : given;
      return optionField(name, { ...option, value }, (chosen) => {
        this.options[name] = chosen;
        this.#refresh();
      });
    });
    return (
      fields.length > 0 &&
      html("fieldset", { class: "card" }, html("legend", {}, "Options"), fields)
    );
  }

  /** @param {HTMLButtonElement} button */
  async #open(button) {
    if (!this.preview) return this.#refresh();
    const seats = this.seats.slice(0, this.players);
    button.disabled = true;
    try {
      const opened = await api.openTable({
        ...this.#request(),
        seats: seats.map((seat) => seat.who),
        names: seats.map((seat) => seat.name),
        one_device: this.isOneDevice,
      });
      const table = { ...opened, id: Date.now(), title: this.game.title };
      remember(table);
      location.hash = `table/${table.id}`;
    } catch (error) {
      fill(this.problem, api.complaint(error));
      button.disabled = false;
    }
  }
}
