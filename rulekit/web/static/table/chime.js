// Short sounds, made on the spot.

import { isOn } from "./preferences.js";

const NOTE_SECONDS = 0.16;
const TUNES = { turn: [660, 880], hurry: [440, 440, 440], question: [880, 660, 880] };

/** @type {AudioContext | null} */
let audio = null;

// A browser lets sound begin only in a tap, and a phone stops it again when it sleeps.
export function wakeSound() {
  if (!isOn("sound") || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof typeof TUNES} tune */
export function chime(tune) {
  if (!isOn("sound") || audio?.state !== "running") return;
  for (const [at, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
}
