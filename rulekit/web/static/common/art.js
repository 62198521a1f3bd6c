// Draws a name as its art, its icon or its label, on a square of 100 by 100.

import { svg } from "./dom.js";
import { INK } from "./look.js";

const MOST_SHAPES = 600;
const DEEPEST = 8;
const edged = { stroke: "#0007", width: 3 };
const BUILT_IN = Object.assign(Object.create(null), {
  disc: [
    { circle: "50 50 42", ...edged },
    { circle: "50 50 29", fill: "none", stroke: "#8885", width: 3 },
  ],
  ring: [{ circle: "50 50 30", fill: "none", stroke: "own", width: 14 }],
  cross: [{ path: "M23 23L77 77M77 23L23 77", fill: "none", stroke: "own", width: 15 }],
  square: [{ rect: "14 14 72 72 10", ...edged }],
  triangle: [{ path: "M50 12L91 84H9Z", ...edged }],
  star: [{ path: "M50 7L63 36L94 39L71 60L77 91L50 75L23 91L29 60L6 39L37 36Z", ...edged }],
  pawn: [
    { path: "M41 40Q41 64 24 80Q20 92 30 92H70Q80 92 76 80Q59 64 59 40Z", ...edged },
    { circle: "50 27 19", ...edged },
    { circle: "44 21 5", fill: "#fff6" },
  ],
  card: [{ rect: "18 6 64 88 8", fill: "#fffdf8", ...edged }],
  die: [
    { rect: "10 10 80 80 16", fill: "#fffdf8", ...edged },
    ...["31 31", "69 31", "50 50", "31 69", "69 69"].map((at) => ({ circle: `${at} 7.5` })),
  ],
  pass: [{ path: "M20 26L44 50L20 74M54 26L78 50L54 74", fill: "none", stroke: "own", width: 13 }],
});

export const hasOwnArt = (look, name) => look.entry("art", name) !== undefined;

export const hasPicture = (look, name) => hasOwnArt(look, name) || look.icon(name) !== null;

export const isMark = (look, name) => name != null && (hasPicture(look, name) || name in BUILT_IN);

export function lettering(text, colour, { x = 50, y = 50, size = 76, width = 92 } = {}) {
  const letters = [...text.replace(/[\ufe0e\ufe0f]/g, "")].length;
  const fitted = Math.min(size, width / (0.66 * Math.max(letters, 1)));
  return svg("text", { x, y, "font-size": fitted.toFixed(1), fill: colour }, text);
}

// A built-in picture is drawn only when asked for by `isMark`, or if it has no icon or art.
export function drawing(look, name, colour = look.colour(name) ?? INK) {
  const key = `${name} ${colour}`;
  if (!look.drawn.has(key)) {
    look.drawn.set(key, svg("g", {}, shapes(look, name, colour, { left: MOST_SHAPES }, 0)));
  }
  return look.drawn.get(key).cloneNode(true);
}

export const framed = (...children) =>
  svg("svg", { viewBox: "0 0 100 100", class: "picture", "aria-hidden": "true" }, children);

export const picture = (look, name, colour) => framed(drawing(look, name, colour));

export const placed = (x, y, scale, ...children) =>
  svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, children);

export function backdrop(look, name, colour) {
  if (!hasOwnArt(look, name)) return null;
  const attributes = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", { ...attributes, class: "backdrop" }, drawing(look, name, colour));
}

function shapes(look, name, own, budget, depth) {
  if (depth > DEEPEST) return [];
  const icon = look.icon(name);
  const art = look.entry("art", name) ?? (icon === null ? BUILT_IN[name] : undefined);
  if (typeof art === "string") return shapes(look, art, own, budget, depth + 1);
  if (!Array.isArray(art)) return [lettering(icon ?? look.label(name), own)];
  return art.map((each) => each && budget.left-- > 0 && shape(look, each, own, budget, depth));
}

function numbers(text, least) {
  const found = String(text)
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  return found.length >= least && found.every(Number.isFinite) ? found : null;
}

function outline(given) {
  const size = Math.abs;
  let n;
  if (/^\s*m[\d\s,.+\-emlhvcsqtaz]+$/i.test(given.path)) return svg("path", { d: given.path });
  if ((n = numbers(given.circle, 3))) return svg("circle", { cx: n[0], cy: n[1], r: size(n[2]) });
  if ((n = numbers(given.ellipse, 4))) {
    return svg("ellipse", { cx: n[0], cy: n[1], rx: size(n[2]), ry: size(n[3]) });
  }
  if ((n = numbers(given.rect, 4))) {
    const [x, y, width, height, corner = 0] = n;
    return svg("rect", { x, y, width: size(width), height: size(height), rx: size(corner) });
  }
  return null;
}

function shape(look, given, own, budget, depth) {
  const paint = (name) =>
    name === "none" ? name : name === "own" ? own : (look.colour(name) ?? own);
  const fill = paint(given.fill ?? "own");
  const isUse = given.use != null;
  const inner = isUse ? shapes(look, given.use, fill, budget, depth + 1) : outline(given);
  const at = numbers(given.at, 2);
  const attributes = {
    fill,
    stroke: given.stroke != null && paint(given.stroke),
    "stroke-width": given.stroke != null && (Number(given.width ?? 3) || 0),
    opacity: given.opacity != null && (Number(given.opacity) || 0),
    transform: at && `translate(${at[0]} ${at[1]}) scale(${at[2] ?? 1})`,
  };
  return svg("g", attributes, inner);
}
