// Reads a zone's layout: where its slots lie, with its edges and corners, and what is under them.

/** @import { Layout, Zone } from "#formats" */
/** @import { Point } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */
import { svg } from "../common/dom.js";
import { Bounds, middleOf, slotPoints } from "./geometry.js";
import { slotsOf } from "./view.js";

/**
 * A slot on a drawing. `size` is that of what takes its taps, and `outline` lies around 0,0.
 * @typedef {object} Site
 * @property {Zone} zone
 * @property {number} index
 * @property {Layout["form"]} form
 * @property {Point} point
 * @property {Point} size
 * @property {Point[]} outline
 */

// As large as they can be without lying over their neighbours.
const SIZES = { square: 1, hexagon: 0.86, point: 1, edge: 0.5, corner: 0.5 };
const PART_OF_A_HEXAGON = 0.43;
const SMALLEST_TABLE = 5;

/** @type {(scene: Pick<Scene, "look">, zone: Zone) => Layout | null} */
export const layoutOf = ({ look }, zone) => look.zones[zone.name].layout;

/**
 * The board of which these are the edges or corners, or else the zone itself.
 * @param {Scene} scene
 * @param {Zone} zone
 */
export function wholeOf(scene, zone) {
  const name = layoutOf(scene, zone)?.part_of;
  /** @param {Zone} other */
  const isWhole = (other) =>
    other.name === name && JSON.stringify(other.keys) === JSON.stringify(zone.keys);
  return (name && scene.view.zones.find(isWhole)) || zone;
}

/** @type {(scene: Scene, zone: Zone) => Zone[]} */
export const partsOf = (scene, zone) =>
  scene.view.zones.filter((other) => other !== zone && wholeOf(scene, other) === zone);

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @returns {(point: Point) => Point}
 */
function asSeen({ look, seat }, zone) {
  const side = look.zones[zone.name].turned_for.some((each) => each === seat) ? -1 : 1;
  return ([x, y]) => [side * x, side * y];
}

/** @type {(zone: Zone, index: number, point: Point) => Site} */
export const plainSite = (zone, index, point) => ({
  zone,
  index,
  form: "square",
  point,
  size: [1, 1],
  outline: [],
});

/**
 * Its own slots, then its edges, then its corners.
 * @param {Scene} scene
 * @param {Zone} whole
 * @returns {Site[]}
 */
export function sitesOf(scene, whole) {
  const layout = layoutOf(scene, whole);
  if (!layout) {
    const points = slotPoints(whole, scene.look.zones[whole.name].columns);
    return points.map((point, index) => plainSite(whole, index, point));
  }
  const seen = asSeen(scene, whole);
  const inUse = new Set(
    slotsOf(whole).flatMap(({ name, piece }) => (piece ? layout.outlines[name].map(String) : [])),
  );
  /** @param {Zone} zone */
  const sites = (zone) => {
    const { form, outlines } = layoutOf(scene, zone) ?? layout;
    const side = zone !== whole && layout.form === "hexagon" ? PART_OF_A_HEXAGON : SIZES[form];
    return slotsOf(zone).flatMap(({ id, name, piece }, index) => {
      const isAway = () => !outlines[name].every((point) => inUse.has(String(point)));
      if (layout.grows && zone !== whole && !piece && isAway() && !scene.picker.isLit([id]))
        return [];
      const corners = outlines[name].map(seen);
      const [x, y] = middleOf(corners);
      /** @type {Point[]} */
      const outline = corners.map((corner) => [corner[0] - x, corner[1] - y]);
      const height = form === "square" ? 2 * Math.abs(outline[0][1]) : side;
      return /** @type {Site} */ ({
        zone,
        index,
        form,
        point: [x, y],
        size: [side, height],
        outline,
      });
    });
  };
  const parts = partsOf(scene, whole).filter(
    (zone) => scene.look.zones[zone.name].style !== "hidden" || scene.picker.needs(zone),
  );
  const onIt = parts.flatMap(sites).sort((a, b) => b.outline.length - a.outline.length);
  return [...sites(whole), ...onIt];
}

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {Site[]} sites
 * @param {number} margin
 */
export function boundsOf(scene, zone, sites, margin) {
  const layout = layoutOf(scene, zone);
  /** @type {(point: Point, across: number, down: number) => Point[]} */
  const around = ([x, y], across, down) =>
    [-1, 1].map((side) => [x + side * across, y + side * down]);
  const isNamedBelow = layout?.form === "point" && !layout.rulers.length;
  const points = sites.flatMap(({ point, size: [width, height], form }) =>
    form === "hexagon"
      ? around(point, 0.6, 0.68)
      : around(point, isNamedBelow ? 0.75 : width / 2, isNamedBelow ? 0.8 : height / 2),
  );
  for (const { at } of layout?.rulers ?? [])
    points.push(...around(asSeen(scene, zone)(at), 0.25, 0.25));
  if (layout?.grows) {
    // A square of some size, so that the first tiles don't move those that lie already.
    const { left, top, width, height } = new Bounds(points, -0.5);
    const reach = Math.max(width, height, SMALLEST_TABLE) / 2;
    points.push(...around([left + width / 2, top + height / 2], reach, reach));
  }
  return new Bounds(points, margin - 0.5 + (layout?.rim.length ? 0.1 : 0));
}

/** @param {Point[]} points */
const stroke = (points) => `M${points.join("L")}`;

/** @param {Point[]} ends */
function arrowhead([[x, y], [farX, farY]]) {
  const length = Math.hypot(farX - x, farY - y) || 1;
  const [across, down] = [(farX - x) / length, (farY - y) / length];
  /** @type {(back: number, aside: number) => Point} */
  const at = (back, aside) => [
    farX - across * back - down * aside,
    farY - down * back + across * aside,
  ];
  return `${stroke([at(0.68, 0.14), at(0.42, 0), at(0.68, -0.14)])}Z`;
}

/**
 * What lies under the slots and takes no taps.
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {Bounds} bounds
 */
export function drawUnderlay(scene, zone, { left, top, width, height }) {
  const layout = layoutOf(scene, zone);
  if (!layout || !(layout.links.length || layout.rulers.length || layout.rim.length)) return null;
  const seen = asSeen(scene, zone);
  const links = layout.links.map(({ ends }) => stroke(ends.map(seen)));
  const arrows = layout.links.flatMap((link) =>
    link.is_one_way ? arrowhead(link.ends.map(seen)) : [],
  );
  const size = Math.min(0.2 + Math.max(width, height) / 70, 0.5);
  return svg(
    "svg",
    {
      class: "backdrop underlay",
      viewBox: [left, top, width, height].join(" "),
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    },
    links.length > 0 && svg("path", { class: "links", d: links.join("") }),
    arrows.length > 0 && svg("path", { class: "arrows", d: arrows.join("") }),
    layout.rim.map(({ ends, owner }) => {
      const colour = typeof owner === "number" ? scene.colourOf(owner) : owner;
      return svg("path", { class: "rim", d: stroke(ends.map(seen)), stroke: colour });
    }),
    layout.rulers.map(({ text, at }) => {
      const [x, y] = seen(at);
      // Browsers space the letters of a tiny font badly.
      const transform = `translate(${x} ${y}) scale(${size / 20})`;
      return svg("text", { transform, "font-size": 20 }, scene.look.label(text));
    }),
  );
}

/**
 * A board that holds nothing but lines on its edges has a dot at each corner.
 * @param {Scene} scene
 * @param {Zone} zone
 */
export function isDotted(scene, zone) {
  const forms = partsOf(scene, zone).map((part) => layoutOf(scene, part)?.form);
  const isLattice = layoutOf(scene, zone)?.form !== "point";
  return isLattice && String(forms) === "edge" && scene.look.zones[zone.name].holds === null;
}

/**
 * The floor of a slot that is no square. Its `halo` shows that it is lit, picked or just used.
 * @param {Site} site
 * @param {string} [bar] The colour of what lies along an edge.
 */
export function drawOutline({ form, size: [side], outline }, bar) {
  /** @param {number} scale */
  const scaled = (scale) =>
    outline.map(([x, y]) => [x * scale, y * scale].map((n) => n.toFixed(3)));
  /** @type {(name: string, scale: number) => SVGElement} */
  const shape = (name, scale) =>
    outline.length === 1
      ? svg("circle", { class: name, r: (scale * side) / 2 })
      : svg(form === "edge" ? "polyline" : "polygon", {
          class: name,
          points: scaled(scale).join(" "),
        });
  const viewBox = [-side / 2, -side / 2, side, side].join(" ");
  const attributes = { class: "outline", viewBox, style: { "--bar": bar }, "aria-hidden": "true" };
  if (form !== "edge") return svg("svg", attributes, shape("face", 1), shape("halo", 0.86));
  const length = 2 * Math.hypot(...outline[0]);
  const scale = length > 1.2 ? 1 - 1.3 / Math.max(length, 1.8) : 0.76;
  return svg(
    "svg",
    attributes,
    !bar && shape("casing", scale),
    shape("halo", scale),
    bar && [shape("shade", scale), shape("bar", scale)],
    outline.map(([cx, cy]) => svg("circle", { class: "dot", cx, cy, r: 0.075 })),
  );
}
