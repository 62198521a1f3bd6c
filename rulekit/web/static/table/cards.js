// Draws the face of a card that has a title: its numbers, picture, title and text.

/** @import { SeenPiece, Value } from "#formats" */
/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "./scene.js" */
import { drawing, lettering, placed } from "../common/art.js";
import { svg } from "../common/dom.js";
import { INK, inkOn } from "../common/look.js";
import { inLines, letters } from "./typeset.js";
import { isSet } from "./view.js";

const GOLD = "#ffd25e";
const TINTS = ["#3d6b8c", "#2f7d5b", "#a8402f", "#6a4c9c", "#8a6a12", "#b03a8c", "#4c6470"];
const FOOT_COLOURS = ["#b23a30", "#2f7d3b"];

/**
 * @typedef {object} Print What a card shows, at any size.
 * @property {string} colour
 * @property {Node | null} picture
 * @property {[string, Value][]} marks Its fields on the face. The first goes in the top corner.
 */

/** @type {(scene: Scene, piece: SeenPiece) => boolean} */
export const isTitled = ({ look }, piece) =>
  piece.text !== undefined && ["card", "tile"].includes(look.pieces[piece.kind].form);

/**
 * Cards with no colour of their own get one by their first tag, or else by their title.
 * @param {SeenPiece} piece
 */
function tint({ tags = [], label }) {
  const sum = [...(tags[0] ?? label)].reduce((all, each) => all + (each.codePointAt(0) ?? 0), 0);
  return TINTS[sum % TINTS.length];
}

/**
 * @param {Scene} scene
 * @param {SeenPiece} piece
 * @returns {Print}
 */
export function printOf({ look }, piece) {
  const { fields, tags = [] } = piece;
  const { face } = look.pieces[piece.kind];
  const words = [
    fields.name,
    ...face.map((name) => fields[name]),
    ...Object.values(fields),
    ...tags,
  ];
  const colour = words.map((word) => typeof word === "string" && look.colour(word)).find(Boolean);
  const pictured = words.find((word) => typeof word === "string" && look.hasPicture(word));
  /** @type {Print["marks"]} */
  const marks = face
    .filter((name) => name !== "name" && fields[name] !== pictured)
    .map((name) => [name, fields[name]]);
  return {
    colour: colour || tint(piece),
    picture: pictured ? drawing(look, String(pictured), colour || tint(piece)) : null,
    marks: marks.slice(1).some(([, value]) => value) ? marks : marks.slice(0, 1),
  };
}

/**
 * @param {string} text
 * @param {string} colour
 * @param {{top: number, height: number, sizes: number[], weight?: number}} box
 */
function paragraph(text, colour, { top, height, sizes, weight = 700 }) {
  const { lines, size } = inLines(text, { width: 88, height, sizes, weight });
  const first = top + (height - (lines.length - 1) * size * 1.05) / 2;
  const shared = { x: 50, "font-size": size, fill: colour, class: weight < 700 && "prose" };
  return lines.map((line, at) => svg("text", { ...shared, y: first + at * size * 1.05 }, line));
}

/**
 * @param {Scene} scene
 * @param {Print["marks"]} marks
 * @param {number} radius
 * @param {number} foot
 */
function corners(scene, marks, radius, foot) {
  const [near, far] = [radius + 2, 98 - radius];
  const spots = [
    { x: near, y: near, fill: GOLD },
    { x: near, y: foot - radius, fill: FOOT_COLOURS[0] },
    { x: far, y: foot - radius, fill: FOOT_COLOURS[1] },
    { x: far, y: near, fill: "#ddd" },
  ];
  return marks.slice(0, spots.length).map(([name, value], at) => {
    const { x, y, fill: usual } = spots[at];
    const fill = scene.look.colour(name) ?? usual;
    const words = scene.look.icon(value === true ? name : value) ?? scene.words(value);
    const text =
      value === true && !scene.look.icon(name) ? "✓" : letters(words).slice(0, 4).join("");
    return (
      isSet(value) && [
        svg("circle", { cx: x, cy: y, r: radius, fill, stroke: "#0006", "data-corner": at }),
        lettering(text, inkOn(fill), { x, y, size: radius * 1.6, width: radius * 2.1 }),
      ]
    );
  });
}

/**
 * Both layouts are drawn, and the style sheet shows the one with the text where it can be read.
 * @param {Scene} scene
 * @param {SeenPiece} piece
 * @returns {Child}
 */
export function titledFace(scene, piece) {
  const { colour, picture, marks } = printOf(scene, piece);
  const foot = scene.look.pieces[piece.kind].form === "card" ? 138 : 98;
  const title = piece.label;
  /** @type {(top: number, height: number, sizes: number[]) => Child} */
  const banner = (top, height, sizes) => [
    svg("rect", { x: 3, y: top, width: 94, height, fill: colour }),
    paragraph(title, inkOn(colour), { top, height, sizes }),
  ];
  const hasFeet = marks.slice(1, 3).some(([, value]) => isSet(value));
  // Where rows of a hand overlap, the top square of a card is all that shows.
  const top = !picture ? 36 : hasFeet || foot < 100 ? 56 : 64;
  const bottom = hasFeet && foot > 100 ? 102 : picture && foot > 100 ? 108 : foot - 8;
  const brief = [
    picture && placed(top > 60 ? 30 : 37, 4, (top - 6) / 100, picture),
    banner(top, bottom - top, [26, 22, 19, 16, 14, 12]),
    piece.text && !hasFeet && bottom < 110 && foot > 100 && scribble(),
    corners(scene, marks, 17, foot),
  ];
  const under = picture ? 64 : 48;
  const room = { top: under + 2, height: foot - under - (hasFeet ? 22 : 6) };
  const full = piece.text &&
    foot > 100 && [
      picture && placed(32, 5, 0.36, picture.cloneNode(true)),
      banner(under - 21, 21, [13, 11, 9]),
      paragraph(piece.text, INK, { ...room, sizes: [11, 10, 9], weight: 400 }),
      corners(scene, marks, 11, foot),
    ];
  const edge = { x: 2, y: 2, width: 96, height: foot - 2, rx: 10 };
  return [
    svg("rect", { ...edge, fill: "#fffdf8" }),
    svg("rect", { ...edge, fill: colour, "fill-opacity": 0.14, stroke: colour, "stroke-width": 3 }),
    svg("g", { class: full && "brief" }, brief),
    full && svg("g", { class: "full" }, full),
  ];
}

// Stands for a text that would be too small to read.
const scribble = () =>
  svg("path", { d: "M16 118H84M26 127H74", stroke: INK, "stroke-width": 3, opacity: 0.35 });
