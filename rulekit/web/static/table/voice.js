// Reads aloud. The whole room hears it, so it says only what a spectator may know.

/** @import { Line } from "#formats" */
/** @import { Connection } from "./connection.js" */
/** @import { Scene } from "./scene.js" */
import { sentence } from "../common/text.js";
import { isOn } from "./preferences.js";

const MOST_LINES = 6;

export const canSpeak = () => "speechSynthesis" in window;

export const hush = () => canSpeak() && speechSynthesis.cancel();

/** @param {string} text */
export function say(text) {
  if (!isOn("speech") || !canSpeak() || document.hidden) return;
  const words = new SpeechSynthesisUtterance(text);
  words.lang = document.documentElement.lang;
  speechSynthesis.speak(words);
}

/**
 * The hint on the screen follows the legal moves, and so may depend on a secret.
 * @param {Scene} scene
 * @param {string} hint
 */
export function openPrompt({ view, look, game }, hint) {
  const isOpen = view.zones.every((zone) => ["everyone", "nobody"].includes(zone.seen_by));
  if (isOpen && view.question?.manner !== "sealed" && !view.question?.optional) return hint;
  const actions = view.question?.actions.filter((name) => name !== "pass") ?? [];
  /** @param {string} name */
  const prompt = (name) =>
    look.actions[name].prompt ?? (actions.length === 1 && game.actions[name].doc);
  return actions.map((name) => sentence(prompt(name) || look.label(name))).join(" Or: ");
}

export class Storyteller {
  /** @type {number | null} How many of the spectator's events are behind. */
  #read = null;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {Connection} line What has happened there so far is not read. */
  startFrom(line) {
    this.#next(() => {
      this.#read = null;
    });
    this.readOn(line);
  }

  /** @param {Connection} line */
  readOn(line) {
    if (isOn("speech")) this.#next(() => line.ask({ type: "aloud", since: this.#read ?? -1 }));
  }

  /** @param {string} text It is said after the story that has been asked for. */
  add(text) {
    this.#next(() => say(text));
  }

  /**
   * @param {Line[]} story
   * @param {Scene | null} scene
   */
  hear(story, scene) {
    const isNews = this.#read !== null;
    this.#read = (story.at(-1)?.index ?? (this.#read ?? 0) - 1) + 1;
    const told = story.filter(({ kind, detail }) => !detail && kind !== "turn");
    if (!isNews || !scene || !told.length || !canSpeak()) return;
    // Speech is slower than play, and old news is of no use.
    if (speechSynthesis.pending) hush();
    for (const { text } of told.slice(-MOST_LINES)) say(scene.named(text));
  }

  /** @param {() => unknown} step */
  #next(step) {
    this.#turn = this.#turn.then(step);
  }
}
