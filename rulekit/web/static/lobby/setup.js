// The form that sets a game up. The server tries each change, so a clash is explained at once.

import { call } from "../common/api.js";
import { byId, fill, html, sentence } from "../common/dom.js";
import { menu, optionField, seatField, tick } from "./fields.js";
import { remember } from "./recent.js";
import { cover } from "./shelf.js";

export class Setup {
  options = Object.create(null);
  seats = [];
  players = null;
  isOneDevice = false;
  preview = null;
  #asked = 0;

  constructor(game) {
    this.game = game;
    this.ticked = [...game.ticked];
    this.fields = html("div", { class: "fields" });
    this.problem = html("p", { class: "problem", role: "alert" });
  }

  async draw() {
    const { game } = this;
    this.variants = (await call(`games/${encodeURIComponent(game.name)}/variants`)).variants;
    await this.#refresh();
    return html(
      "form",
      { onsubmit: (event) => (event.preventDefault(), this.#open(event.submitter)) },
      html(
        "div",
        { class: "heading" },
        cover(game),
        html("div", {}, html("h1", { tabindex: -1 }, game.title), html("p", {}, game.about)),
      ),
      this.fields,
      html(
        "div",
        { class: "start" },
        this.problem,
        html("button", { class: "action" }, "Open the table"),
      ),
    );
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
      const plain = await call("previews", { game: this.game.name, variants: this.ticked });
      if (asked !== this.#asked) return;
      const [least, most] = plain.player_range;
      this.players = Math.min(Math.max(this.players ?? 2, least), most);
      for (const name in this.options) if (!(name in plain.options)) delete this.options[name];
      this.preview = plain;
      const preview = await call("previews", this.#request());
      if (asked === this.#asked) this.preview = preview;
    } catch (error) {
      problem = sentence(error.message);
    }
    if (asked !== this.#asked) return;
    const focused = document.activeElement?.id;
    fill(this.problem, problem);
    fill(
      this.fields,
      this.preview && this.#seating(),
      this.#variants(),
      this.preview && this.#options(),
    );
    if (focused) byId(focused)?.focus();
  }

  #seating() {
    const [least, most] = this.preview.player_range;
    const counts = Array.from({ length: most - least + 1 }, (_, at) => [least + at, least + at]);
    while (this.seats.length < this.players) this.seats.push({ name: "", who: "human" });
    const count = menu(
      { id: "players" },
      counts,
      this.players,
      (players) => ((this.players = players), this.#refresh()),
    );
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
        this.seats.slice(0, this.players).map((seat, at) => seatField(at, seat, this.preview.bots)),
      ),
      tick(device, (isTicked) => (this.isOneDevice = isTicked)),
    );
  }

  #variants() {
    const named = (name) => this.variants.find((each) => each.name === name);
    const withRequired = (variant, seen = new Set()) => {
      if (variant && !seen.has(variant))
        seen.add(variant) && variant.requires.forEach((name) => withRequired(named(name), seen));
      return [...seen];
    };
    const chosen = this.ticked.map(named).filter(Boolean);
    const inPlay = chosen.flatMap((variant) => withRequired(variant));
    const clash = (a, b) => a.conflicts.includes(b.name) || b.conflicts.includes(a.name);
    const field = (variant) => {
      const needer = chosen.find(
        (other) => other !== variant && withRequired(other).includes(variant),
      );
      const isTicked = inPlay.includes(variant);
      const rival =
        !isTicked &&
        inPlay.find((other) => withRequired(variant).some((each) => clash(each, other)));
      const note = needer
        ? `${needer.title} needs this.`
        : rival
          ? `Can't be played with ${rival.title}.`
          : "";
      const detail = [variant.summary, note && html("em", {}, ` ${note}`)];
      return tick(
        {
          id: `variant-${variant.name}`,
          title: variant.title,
          detail,
          isTicked,
          isDisabled: Boolean(note),
        },
        (isOn) => {
          this.ticked = [
            ...this.ticked.filter((name) => name !== variant.name),
            ...(isOn ? [variant.name] : []),
          ];
          this.#refresh();
        },
      );
    };
    return (
      this.variants.length > 0 &&
      html(
        "fieldset",
        { class: "card variants" },
        html("legend", {}, "Variants"),
        this.variants.map(field),
      )
    );
  }

  #options() {
    const fields = Object.entries(this.preview.options).map(([name, option]) =>
      optionField(name, { ...option, value: this.#valueOf(name, option) }, (value) => {
        this.options[name] = value;
        this.#refresh();
      }),
    );
    return (
      fields.length > 0 &&
      html("fieldset", { class: "card" }, html("legend", {}, "Options"), fields)
    );
  }

  #valueOf(name, option) {
    const given = this.options[name] ?? option.value;
    return typeof option.value === "number" ? Number(given) : given;
  }

  async #open(button) {
    if (!this.preview) return this.#refresh();
    const seats = this.seats.slice(0, this.players);
    const seating = {
      seats: seats.map((seat) => seat.who),
      names: seats.map((seat) => seat.name),
      one_device: this.isOneDevice,
    };
    if (button) button.disabled = true;
    try {
      const table = {
        ...(await call("tables", { ...this.#request(), ...seating })),
        id: Date.now(),
        title: this.game.title,
      };
      remember(table);
      location.hash = `table/${table.id}`;
    } catch (error) {
      fill(this.problem, sentence(error.message));
      if (button) button.disabled = false;
    }
  }
}
