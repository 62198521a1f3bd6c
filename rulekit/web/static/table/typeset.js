// Breaks text of any script into lines, which SVG doesn't do by itself.

const MOST_LETTERS = 400;
const MOST_KEPT = 2000;

/** @typedef {{width: number, height: number, sizes: number[], weight: number}} Box */
/** @typedef {{lines: string[], size: number}} Typeset */

/** @type {Map<string, Typeset>} */
const kept = new Map();
/** @type {CanvasRenderingContext2D | null | undefined} */
let ruler;

/** @type {(text: string, granularity: "word" | "grapheme") => string[]} */
const split = (text, granularity) =>
  Intl.Segmenter
    ? [...new Intl.Segmenter(undefined, { granularity }).segment(text)].map((s) => s.segment)
    : [...text];

/** @param {string} text */
export const letters = (text) => split(text, "grapheme");

/**
 * The pieces between which a line may end. A sign stays with its word.
 * @param {string} text
 */
function wordsOf(text) {
  /** @type {string[]} */
  const words = [];
  for (const part of split(text, "word")) {
    const last = words.at(-1) ?? " ";
    const isBreak =
      /\s$/.test(last) || (/^\p{L}/u.test(part) && /[\p{L}\p{M}、。，-]$/u.test(last));
    if (isBreak) words.push(part);
    else words[words.length - 1] += part;
  }
  return words;
}

/**
 * @param {string[]} words
 * @param {(line: string) => boolean} fits
 */
function flowed(words, fits) {
  const lines = [""];
  for (const word of words.flatMap((each) => (fits(each) ? each : letters(each)))) {
    if (fits(lines[lines.length - 1] + word)) lines[lines.length - 1] += word;
    else lines.push(word);
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}

/**
 * @param {string} text
 * @param {Box} box
 * @returns {Typeset}
 */
function typeset(text, { width, height, sizes, weight }) {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (ruler) ruler.font = `${weight} 100px ${getComputedStyle(document.body).fontFamily}`;
  const paragraphs = text.split("\n").map(wordsOf);
  /** @param {number} size */
  const attempt = (size) => {
    /** @param {string} line */
    const fits = (line) =>
      ((ruler?.measureText(line.trim()).width ?? line.length * 60) * size) / 100 <= width;
    const lines = paragraphs.flatMap((words) => flowed(words, fits));
    const most = Math.max(1, Math.floor(height / (size * 1.05)));
    const isWhole = lines.length <= most && paragraphs.flat().every(fits);
    if (lines.length > most)
      lines[most - 1] = `${letters(lines[most - 1])
        .slice(0, -1)
        .join("")}…`;
    return { lines: lines.slice(0, most), size, isWhole };
  };
  return attempt(sizes.find((size) => attempt(size).isWhole) ?? Math.min(...sizes));
}

/**
 * Takes the first of the sizes at which no word is split. What fits at none ends in "…".
 * @param {string} text
 * @param {Box} box
 */
export function inLines(text, box) {
  const key = JSON.stringify([text, box]);
  if (kept.size > MOST_KEPT) kept.clear();
  const lines = kept.get(key) ?? typeset(text.slice(0, MOST_LETTERS), box);
  kept.set(key, lines);
  return lines;
}
