// Holds what is on the screen, and draws it.

import { byId, fill, redraw } from "../common/dom.js";
import { Look, isLight } from "../common/look.js";
import { Choosing } from "./choosing.js";
import { drawDock } from "./dock.js";
import { fit } from "./fitting.js";
import { Looks } from "./looks.js";
import { markChange } from "./motion.js";
import { Scene } from "./scene.js";
import { drawEnding, drawStatus } from "./status.js";
import { drawTabletop } from "./tabletop.js";

const TOAST_MS = 3200;

export class Screen {
  here = new Set();
  frame = null;
  #toastTimer = 0;

  constructor(lookEnded) {
    this.looks = new Looks(() => (this.draw(), lookEnded()));
    addEventListener("resize", () => (this.draw(), fit(byId("top"), { isAfresh: true })));
  }

  sitDown(table, frame) {
    Object.assign(this, { table, look: new Look(table.game.look), frame: null });
    const felt = this.look.given("table");
    document.body.style.setProperty("--felt", felt ?? "");
    document.body.classList.toggle("light-felt", Boolean(felt) && isLight(felt));
    document.title = byId("title").textContent = table.game.title;
    this.looks.clear();
    this.show(frame);
    fit(byId("top"), { isAfresh: true });
  }

  show(frame) {
    // Another player's move in a race must not undo the taps made so far.
    const isSame = this.frame?.at === frame.at && String(this.frame?.legal) === String(frame.legal);
    if (!isSame || !this.choosing.hasBegun) this.choosing = new Choosing(this.look, frame);
    this.frame = frame;
    this.draw();
  }

  draw() {
    if (!this.frame) return;
    try {
      this.#draw();
    } catch (error) {
      if (!Object.keys(this.look.data).length) throw error;
      console.error("This game's look can't be drawn, so it is shown plain.", error);
      this.look = new Look({});
      this.choosing = new Choosing(this.look, this.frame);
      this.#draw();
    }
  }

  toast(text) {
    clearTimeout(this.#toastTimer);
    fill(byId("toast"), text);
    this.#toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
  }

  #draw() {
    const { view, at } = this.frame;
    const scene = (this.scene = new Scene(this.table, this.look, view, this.choosing, this.looks));
    const top = byId("top");
    const { layout, areas } = drawTabletop(scene, this.here);
    top.className = layout.filter(Boolean).join(" ");
    redraw(top, areas, markChange);
    const dock = drawDock(scene);
    this.meanings = dock.meanings;
    redraw(byId("dock"), view.over ? drawEnding(scene) : dock.elements);
    redraw(byId("status"), drawStatus(scene, this.frame, this.here));
    redraw(byId("looks"), this.looks.draw(scene));
    const state = view.over ? "over" : this.choosing.offers.length ? "asked" : "waiting";
    const isNewMove = at !== undefined && String(at) !== document.body.dataset.at;
    Object.assign(document.body.dataset, { state, at: at ?? "" });
    fit(top, { isNewMove });
  }
}
