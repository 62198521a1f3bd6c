// Holds what is on the screen, and draws it.

/** @import { Introduction, Line, Moment } from "#formats" */
/** @import { Meanings } from "./dock.js" */
import { byId, fill, redraw } from "../common/dom.js";
import { isLight, lookFor } from "../common/look.js";
import { must } from "../common/must.js";
import { drawDock } from "./dock.js";
import { fit, fitAfresh } from "./fit.js";
import { drawMagnifier } from "./magnifier.js";
import { findThing, markChange } from "./motion.js";
import { Peeks } from "./peeks.js";
import { Picker } from "./picker.js";
import { isOpenedForChoice } from "./piles.js";
import { Reader } from "./reader.js";
import { drawResult, moodOf } from "./result.js";
import { Scene } from "./scene.js";
import { drawStatus } from "./status.js";
import { placesMentioned, placesTouched, retell } from "./story.js";
import { drawTabletop } from "./tabletop.js";
import { noteControls } from "./taps.js";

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
  /** @type {string[] | null} What the seat has chosen, while those moves wait to be sent. */
  promised = null;
  /** @type {string | null} The thing around which the board is enlarged. */
  magnified = null;
  /** The player is looking at what the tray covers. */
  isTrayAside = false;
  reader = new Reader(() => this.draw());
  /** @type {Map<number | null, Set<string>>} */
  #handled = new Map();

  /**
   * @param {() => void} peekEnded
   * @param {(shown: Shown) => Shown} veil Takes out what must not be seen once the game is over.
   */
  constructor(peekEnded, veil) {
    this.veil = veil;
    this.peeks = new Peeks(() => {
      this.draw();
      peekEnded();
    });
    addEventListener("resize", () => {
      fitAfresh();
      this.draw();
    });
  }

  // What was last drawn. There is one from when the first seat sits down.
  get scene() {
    return must(this.#scene, "the scene");
  }

  /**
   * @param {Introduction} table
   * @param {Moment} moment
   * @param {Line[]} story
   */
  sitDown(table, moment, story) {
    const look = lookFor(table.game.look);
    const felt = look.tableColour;
    document.body.style.setProperty("--felt", felt ?? "");
    document.body.classList.toggle("light-felt", felt !== null && isLight(felt));
    fill(byId("title"), table.game.title);
    // A look goes on when the same seat has only connected again.
    if (this.#scene?.seat !== moment.view.seat) this.peeks.clear();
    this.#scene = new Scene(table, look, moment.view);
    retell(this.#scene, story);
    this.show(moment);
  }

  // Nothing is drawn until the next seat sits down.
  getUp() {
    this.reader.close();
    this.shown = null;
  }

  /** @param {Shown} shown */
  show(shown) {
    const { look, picker } = this.scene;
    // Another player's move in a race must not undo the taps made so far.
    const isSame = this.shown?.at === shown.at && String(this.shown?.legal) === String(shown.legal);
    this.shown = shown;
    if (!isSame) [this.magnified, this.isTrayAside] = [null, false];
    if (isSame && picker.hasBegun && !this.promised) return this.#drawWith(picker);
    const offered = this.promised ? { ...shown, legal: [] } : shown;
    this.#drawWith(new Picker(look, offered, this.promised ?? []));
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
      this.#draw(shown, new Picker(lookFor(this.scene.game.plain_look), shown));
    }
  }

  /**
   * @param {Shown} shown
   * @param {Picker} picker
   */
  #draw(shown, picker) {
    const { view, at, scores, gains, up } = shown.view.over ? this.veil(shown) : shown;
    const scene = new Scene(this.scene.table, picker.look, view, picker, this.peeks);
    const handled = this.#handled.get(view.seat) ?? new Set();
    this.#handled.set(view.seat, handled);
    for (const zone of picker.zonesNeeded) {
      handled.delete(zone.id);
      if (!isOpenedForChoice(scene, zone) || zone.slots) handled.add(zone.id);
    }
    Object.assign(scene, {
      scores,
      gains,
      handled,
      touched: placesTouched(),
      mentioned: placesMentioned(),
    });
    this.#scene = scene;
    const { body } = document;
    if (view.over !== (body.dataset.state === "over")) fitAfresh();
    const top = byId("top");
    const { layout, areas, tray } = drawTabletop(scene, this.here, this.isTrayAside);
    if (!tray) this.isTrayAside = false;
    redraw(top, areas, markChange);
    redraw(byId("tray"), tray);
    const dock = drawDock(scene);
    this.meanings = dock.meanings;
    redraw(byId("dock"), view.over ? drawResult(scene) : dock.elements);
    redraw(byId("cancel"), dock.cancel);
    redraw(byId("status"), drawStatus(scene, shown, this.here));
    redraw(byId("looks"), this.peeks.draw(scene));
    const state = view.over ? "over" : picker.offers.length ? "asked" : "waiting";
    Object.assign(body.dataset, { state, at: at ?? "", mood: view.over ? moodOf(scene) : "" });
    fit(layout.filter(Boolean).join(" "));
    const lens = this.magnified === null ? null : drawMagnifier(findThing(this.magnified));
    redraw(byId("magnifier"), lens);
    for (const covered of lens ? document.querySelectorAll(":is(#top, #dock) .lit") : [])
      covered.classList.remove("lit");
    const isRace = view.question?.manner === "race" && up === null;
    this.reader.draw(scene);
    noteControls({ seat: view.seat, isRace, relight: () => this.draw() });
  }
}
