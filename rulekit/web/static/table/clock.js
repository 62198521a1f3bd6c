// Counts down the time for a move. The server keeps the real clock.

/** @import { ClockFrame } from "#formats" */
import { byId, fill } from "../common/dom.js";
import { chime } from "./chime.js";

const HURRY_SECONDS = 5;
const TICK_MS = 250;

export class Clock {
  #ticking = 0;
  #isHurried = false;

  /**
   * @param {ClockFrame} frame
   * @param {() => boolean} isOurs
   */
  set({ seats, left, ends_in: endsIn }, isOurs) {
    this.stop();
    if (!seats.length) return;
    const face = byId("clock");
    const end = endsIn === null ? Infinity : performance.now() + endsIn * 1000;
    const tick = () => {
      const seconds = Math.max(0, Math.ceil(Math.min(left, (end - performance.now()) / 1000)));
      const isHurried = isOurs() && endsIn !== null && seconds <= HURRY_SECONDS;
      if (isHurried && !this.#isHurried) chime("hurry");
      this.#isHurried = isHurried;
      face.classList.toggle("hurried", isHurried);
      const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      fill(face, endsIn === null ? `${time}, stopped` : time);
    };
    tick();
    this.#ticking = window.setInterval(tick, TICK_MS);
  }

  stop() {
    clearInterval(this.#ticking);
    fill(byId("clock"));
  }
}
