// Where slots lie. A point is [x, y], and neighbouring slots are one apart.

const MOST_POINTS = 2000;
const RING_SPACING = 1.06;
const LONGEST_LINE = 10;

// Reads `0,4 > 4,4 5,3`, and skips what is not a point.
export function readPoints(text) {
  const points = [];
  let isWalking = false;
  for (const [token, x, y] of String(text).matchAll(/>|(-?\d*\.?\d+)\s*,\s*(-?\d*\.?\d+)/g)) {
    if (token !== ">") {
      const to = [Number(x), Number(y)];
      const from = (isWalking && points.at(-1)) || to;
      const steps = Math.max(
        1,
        Math.round(Math.max(...to.map((n, axis) => Math.abs(n - from[axis])))),
      );
      for (let step = 1; step <= steps && points.length < MOST_POINTS; step++) {
        points.push(from.map((n, axis) => n + ((to[axis] - n) * step) / steps));
      }
    }
    isWalking = token === ">";
  }
  return points;
}

export const ringRadius = (count) =>
  Math.max(1, RING_SPACING / (2 * Math.sin(Math.PI / Math.max(count, 2))));

// Clockwise from the top. `outward` moves the point off the ring.
export function ringPoint(index, count, outward = 0) {
  const [angle, radius] = [(2 * Math.PI * index) / count, ringRadius(count) + outward];
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

export function slotPoints(zone, { columns, isTurned }) {
  const count = zone.slots.length;
  if (zone.shape === "ring") return zone.slots.map((_, index) => ringPoint(index, count));
  const across = zone.shape === "grid" ? zone.columns : (columns ?? Math.min(count, LONGEST_LINE));
  return zone.slots.map((_, index) => {
    const [x, y] = [index % across, Math.floor(index / across)];
    if (zone.shape !== "grid") return [x, y];
    return isTurned ? [-x, y] : [x, -y];
  });
}

// Turns points into percentages of the box that holds them all.
export class Frame {
  constructor(points, margin = 0) {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    this.left = Math.min(...xs) - 0.5 - margin;
    this.top = Math.min(...ys) - 0.5 - margin;
    this.width = Math.max(...xs) + 0.5 + margin - this.left;
    this.height = Math.max(...ys) + 0.5 + margin - this.top;
  }

  at([x, y], size = 1) {
    const share = (part, whole) => `${((100 * part) / whole).toFixed(3)}%`;
    return {
      left: share(x - size / 2 - this.left, this.width),
      top: share(y - size / 2 - this.top, this.height),
      width: share(size, this.width),
      height: share(size, this.height),
    };
  }
}

// Spots for things that gather in a circle, from the middle outwards. The middle one stays free.
export function gathering(count, radius) {
  const wanted = Math.max(count, 12);
  const reach = Math.ceil(Math.sqrt(wanted)) + 1;
  const spots = [];
  for (let row = -reach; row <= reach; row++) {
    for (let column = -reach; column <= reach; column++)
      spots.push([column + (row & 1) / 2, row * 0.9]);
  }
  spots.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const size = radius / (Math.hypot(...spots[wanted]) + 0.4);
  return { size, points: spots.slice(1, count + 1).map((spot) => spot.map((n) => n * size)) };
}
