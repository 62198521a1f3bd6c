// Where slots lie. Neighbouring slots are one apart.

/** @import { Zone } from "#formats" */
import { slotsOf } from "./view.js";

/** @typedef {[x: number, y: number]} Point */

const RING_SPACING = 1.06;
const LONGEST_LINE = 10;

/** @param {number} count */
export const ringRadius = (count) =>
  Math.max(1, RING_SPACING / (2 * Math.sin(Math.PI / Math.max(count, 2))));

/**
 * Clockwise from the top.
 * @param {number} index
 * @param {number} count
 * @param {number} outward Moves the point off the ring.
 * @returns {Point}
 */
export function ringPoint(index, count, outward = 0) {
  const [angle, radius] = [(2 * Math.PI * index) / count, ringRadius(count) + outward];
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

/**
 * For a line or a ring. Other boards come with a layout.
 * @param {Zone} zone
 * @param {number | null} columns
 * @returns {Point[]}
 */
export function slotPoints(zone, columns) {
  const slots = slotsOf(zone);
  if (zone.shape === "ring") return slots.map((_, index) => ringPoint(index, slots.length));
  const across = columns ?? LONGEST_LINE;
  return slots.map((_, index) => [index % across, Math.floor(index / across)]);
}

/** @type {(points: Point[]) => Point} */
export const middleOf = (points) => [
  points.reduce((sum, [x]) => sum + x, 0) / points.length,
  points.reduce((sum, [, y]) => sum + y, 0) / points.length,
];

// Turns points into percentages of the box that holds them all.
export class Bounds {
  /** @param {Point[]} points */
  constructor(points, margin = 0) {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    this.left = Math.min(...xs) - 0.5 - margin;
    this.top = Math.min(...ys) - 0.5 - margin;
    this.width = Math.max(...xs) + 0.5 + margin - this.left;
    this.height = Math.max(...ys) + 0.5 + margin - this.top;
  }

  /** @param {Point} point */
  at([x, y], size = 1, tall = size) {
    /** @type {(part: number, whole: number) => string} */
    const share = (part, whole) => `${((100 * part) / whole).toFixed(3)}%`;
    return {
      left: share(x - size / 2 - this.left, this.width),
      top: share(y - tall / 2 - this.top, this.height),
      width: share(size, this.width),
      height: share(tall, this.height),
    };
  }
}

/**
 * Spots for things that gather in a circle, from the middle outwards. The middle one stays free.
 * @param {number} count
 * @param {number} radius
 * @returns {{size: number, points: Point[]}}
 */
export function gathering(count, radius) {
  const wanted = Math.max(count, 12);
  const reach = Math.ceil(Math.sqrt(wanted)) + 1;
  /** @type {Point[]} */
  const spots = [];
  for (let row = -reach; row <= reach; row++) {
    for (let column = -reach; column <= reach; column++)
      spots.push([column + (row & 1) / 2, row * 0.9]);
  }
  spots.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const size = radius / (Math.hypot(...spots[wanted]) + 0.4);
  return { size, points: spots.slice(1, count + 1).map(([x, y]) => [x * size, y * size]) };
}
