// Holds what is on the screen, and draws it.

/** @import { Introduction, Moment } from "#formats" */
/** @import { Meanings } from "./dock.js" */
import { byId, fill, redraw } from "../common/dom.js";
import { isLight, Look } from "../common/look.js";
import { must } from "../common/must.js";
import { drawDock } from "./dock.js";
import { fit } from "./fit.js";
import { markChange } from "./motion.js";
import { Peeks } from "./peeks.js";
import { Picker } from "./picker.js";
import { Scene } from "./scene.js";
import { drawEnding, drawStatus } from "./status.js";
import { drawTabletop } from "./tabletop.js";

const TOAST_MS = 3200;

/**
 * A position, or a step on the way to one. That has no `at`, but the seat that is `acting`.
 * @typedef {Omit<Moment, "at" | "over"> & {at?: number, acting?: number}} Shown
 */

export class Screen {
  /** @type {Set<number>} The seats that have a screen open. */
  here = new Set();
  /** @type {Shown | null} */
  shown = null;
  /** @type {Meanings} */
  meanings = new Map();
  /** @type {Scene | null} */
  #scene = null;
  #toastTimer = 0;

  /** @param {() => void} peekEnded */
  constructor(peekEnded) {
    this.peeks = new Peeks(() => {
      this.draw();
      peekEnded();
    });
    addEventListener("resize", () => {
      this.draw();
      fit(byId("top"), { isAfresh: true });
    });
  }

  // What was last drawn. There is one from when the first seat sits down.
  get scene() {
    return must(this.#scene, "the scene");
  }

  /**
   * @param {Introduction} table
   * @param {Moment} moment
   */
  sitDown(table, moment) {
    const look = new Look(table.game.look);
    const felt = look.tableColour;
    document.body.style.setProperty("--felt", felt ?? "");
    document.body.classList.toggle("light-felt", felt !== null && isLight(felt));
    document.title = table.game.title;
    fill(byId("title"), table.game.title);
    this.peeks.clear();
    this.#scene = new Scene(table, look, moment.view);
    this.show(moment);
    fit(byId("top"), { isAfresh: true });
  }

  // Nothing is drawn until the next seat sits down.
  getUp() {
    this.shown = null;
  }

  /** @param {Shown} shown */
  show(shown) {
    const { look, picker } = this.scene;
    // Another player's move in a race must not undo the taps made so far.
    const isSame = this.shown?.at === shown.at && String(this.shown?.legal) === String(shown.legal);
    this.shown = shown;
    this.#drawWith(isSame && picker.hasBegun ? picker : new Picker(look, shown));
  }

  draw() {
    if (this.shown) this.#drawWith(this.scene.picker);
  }

  /** @param {string} text */
  toast(text) {
    clearTimeout(this.#toastTimer);
    fill(byId("toast"), text);
    this.#toastTimer = window.setTimeout(() => fill(byId("toast")), TOAST_MS);
  }

  /** @param {Picker} picker */
  #drawWith(picker) {
    const shown = must(this.shown, "the position");
    try {
      this.#draw(shown, picker);
    } catch (error) {
      console.error("This game's look can't be drawn, so it is shown plain.", error);
      this.#draw(shown, new Picker(new Look(this.scene.game.plain_look), shown));
    }
  }

  /**
   * @param {Shown} shown
   * @param {Picker} picker
   */
  #draw(shown, picker) {
    const { view, at } = shown;
    const scene = new Scene(this.scene.table, picker.look, view, picker, this.peeks);
    this.#scene = scene;
    const top = byId("top");
    const { layout, areas } = drawTabletop(scene, this.here);
    top.className = layout.filter(Boolean).join(" ");
    redraw(top, areas, markChange);
    const dock = drawDock(scene);
    this.meanings = dock.meanings;
    redraw(byId("dock"), view.over ? drawEnding(scene) : dock.elements);
    redraw(byId("status"), drawStatus(scene, shown, this.here));
    redraw(byId("looks"), this.peeks.draw(scene));
    const state = view.over ? "over" : picker.offers.length ? "asked" : "waiting";
    const isNewMove = at !== undefined && String(at) !== document.body.dataset.at;
    Object.assign(document.body.dataset, { state, at: at ?? "" });
    fit(top, { isNewMove });
  }
}
