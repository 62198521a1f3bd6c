// The form that sets a game up. The server tries each change, so a clash is explained at once.

/** @import { Preview, ShelfGame, VariantEntry } from "#formats" */
/** @import { Child } from "../common/dom.js" */
/** @import { Seat, Setting } from "./fields.js" */
import * as api from "../common/api.js";
import { fill, html } from "../common/dom.js";
import { remember } from "../common/recent.js";
import { clockField, menu, nameField, optionField, sitterField, tick } from "./fields.js";
import { holding, Parts } from "./parts.js";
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
  clock = 0;
  #asked = 0;
  #parts = new Parts();
  #refreshed = Promise.resolve();

  /** @param {ShelfGame} game */
  constructor(game) {
    this.game = game;
    this.ticked = [...game.ticked];
    this.fields = html("div", { class: "fields" });
    this.problem = html("p", { class: "problem", role: "alert" });
    this.failure = html("p", { class: "problem", role: "alert" });
  }

  async draw() {
    const { game } = this;
    this.variants = (await api.listVariants(game.name)).variants;
    await this.#refresh();
    const button = html("button", { type: "button", class: "action" }, "Open the table");
    button.onclick = () => this.#open(button);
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
      html("div", { class: "start" }, this.problem, this.failure, button),
    );
    // Enter in a field ends that field, not the form.
    form.onsubmit = (event) => event.preventDefault();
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

  #refresh() {
    this.#refreshed = this.#tryOut();
    return this.#refreshed;
  }

  // Variants decide which options and player counts there are, so those are found out first.
  async #tryOut() {
    const asked = ++this.#asked;
    let problem = "";
    try {
      const plain = await api.preview({ game: this.game.name, variants: this.ticked });
      if (asked !== this.#asked) return;
      const [least, most] = plain.player_range;
      this.players = Math.min(Math.max(this.players, least), most);
      for (const name in this.options) {
        if (name in plain.options) continue;
        delete this.options[name];
        this.#parts.drop(`option ${name}`);
      }
      this.preview = plain;
      const preview = await api.preview(this.#request());
      if (asked === this.#asked) this.preview = preview;
    } catch (error) {
      problem = api.complaint(error);
    }
    if (asked !== this.#asked) return;
    const focused = document.activeElement?.id;
    fill(this.problem, problem);
    fill(this.failure);
    holding(
      this.fields,
      this.preview && this.#seating(this.preview),
      this.#variants(),
      this.preview && this.#options(this.preview),
    );
    if (focused && focused !== document.activeElement?.id)
      document.getElementById(focused)?.focus();
  }

  /**
   * @param {string} title
   * @param {string | false} kind
   * @param {Child[]} fields
   */
  #group(title, kind, fields) {
    const group = this.#parts.get(title, () => html("fieldset", { class: ["card", kind] }));
    const legend = this.#parts.get(`legend ${title}`, () => html("legend", {}, title));
    return fields.length > 0 && holding(group, legend, fields);
  }

  /** @param {Preview} preview */
  #seating({ player_range: [least, most], bots }) {
    const parts = this.#parts;
    while (this.seats.length < this.players) this.seats.push({ name: "", who: "human" });
    const rows = this.seats.slice(0, this.players).map((seat, at) =>
      holding(
        parts.get(`seat ${at}`, () => html("li", { class: "seat" })),
        parts.get(`name ${at}`, () => nameField(at, seat)),
        parts.get(`who ${at}`, () => sitterField(at, seat, bots), bots),
      ),
    );
    const device = {
      id: "one-device",
      title: "Pass and play",
      detail: "Everyone shares this one device.",
      isTicked: false,
    };
    return this.#group("Who plays?", false, [
      least < most && parts.get("count", () => this.#count(least, most), [least, most]),
      holding(
        parts.get("seats", () => html("ol")),
        rows,
      ),
      parts.get("device", () =>
        tick(device, (isTicked) => {
          this.isOneDevice = isTicked;
        }),
      ),
      parts.get("clock", () =>
        clockField((seconds) => {
          this.clock = seconds;
        }),
      ),
    ]);
  }

  /**
   * @param {number} least
   * @param {number} most
   */
  #count(least, most) {
    /** @type {[number, string][]} */
    const counts = Array.from({ length: most - least + 1 }, (_, at) => [
      least + at,
      `${least + at}`,
    ]);
    const count = menu({ id: "players" }, counts, this.players, (players) => {
      this.players = players;
      this.#refresh();
    });
    return html("label", { class: "field" }, html("strong", {}, "Players"), count);
  }

  #variants() {
    const states = variantStates(this.variants, this.ticked);
    const fields = states.map(({ variant: { name, title, summary }, isTicked, obstacle }) => {
      const detail = [summary, obstacle && html("em", {}, ` ${obstacle}`)];
      const field = { id: `variant-${name}`, title, detail, isTicked, isDisabled: obstacle !== "" };
      /** @param {boolean} isOn */
      const changed = (isOn) => {
        this.ticked = [...this.ticked.filter((each) => each !== name), ...(isOn ? [name] : [])];
        this.#refresh();
      };
      return this.#parts.get(`variant ${name}`, () => tick(field, changed), [isTicked, obstacle]);
    });
    return this.#group("Variants", "variants", fields);
  }

  /** @param {Preview} preview */
  #options({ options }) {
    const fields = Object.entries(options).map(([name, option]) => {
      const given = this.options[name] ?? option.value;
      const value = typeof option.value === "number" ? Number(given) : given;
      const make = () =>
        optionField(name, { ...option, value }, (chosen) => {
          this.options[name] = chosen;
          this.#refresh();
        });
      return this.#parts.get(`option ${name}`, make, { ...option, value: null });
    });
    return this.#group("Options", false, fields);
  }

  /** @param {HTMLButtonElement} button */
  async #open(button) {
    button.disabled = true;
    await this.#refreshed;
    if (!this.preview || this.problem.textContent) {
      // What is set up on the screen may be behind, so this tap only brings it up to date.
      await this.#refresh();
      button.disabled = false;
      return;
    }
    const seats = this.seats.slice(0, this.players);
    try {
      const opened = await api.openTable({
        ...this.#request(),
        seats: seats.map((seat) => seat.who),
        names: seats.map((seat) => seat.name),
        one_device: this.isOneDevice,
        clock: this.clock || null,
      });
      const table = { ...opened, id: Date.now(), title: this.game.title };
      remember(table);
      location.hash = `table/${table.id}`;
    } catch (error) {
      fill(this.failure, api.complaint(error));
      button.disabled = false;
    }
  }
}
