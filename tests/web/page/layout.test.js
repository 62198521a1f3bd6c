import assert from "node:assert/strict";
import test from "node:test";
import { gathering, slotPoints } from "../../../rulekit/web/static/table/geometry.js";
import { findPawns } from "../../../rulekit/web/static/table/pawns.js";
import { positionsInOrder } from "../../../rulekit/web/static/table/piles.js";
import { Scene } from "../../../rulekit/web/static/table/scene.js";
import { board, card, look, pile, view } from "./samples.js";

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

test("a long line wraps, by default after ten slots", () => {
  assert.deepEqual(slotPoints(board("row", "line", 12), null)[11], [1, 1]);
  assert.deepEqual(slotPoints(board("row", "line", 12), 4)[11], [3, 2]);
});

test("a ring runs clockwise from the top, and its slots never overlap", () => {
  for (const count of [3, 7, 40]) {
    const [first, second] = slotPoints(board("track", "ring", count), null);
    assert.ok(first[1] < 0 && second[0] > first[0] && apart(first, second) >= 1);
  }
});

test("things that gather stay inside their circle and out of its middle", () => {
  for (const count of [1, 12, 50]) {
    const { size, points } = gathering(count, 3);
    const distances = points.map((point) => apart(point, [0, 0]));
    assert.equal(new Set(points.map(String)).size, count);
    assert.ok(Math.min(...distances) > size / 2 && Math.max(...distances) < 3);
  }
});

test("a shared var with offsets is a pawn for each player, counted round the ring", () => {
  const wheel = { style: "pawn", on: "track", offsets: { 0: 0, 1: 2 }, by: null };
  const table = view([board("track", "ring", 4)], { vars: { wheel: -1 } });
  assert.deepEqual(findPawns(new Scene({}, look({ vars: { wheel } }), table)), [
    { name: "wheel", seat: 0, slot: "track-3" },
    { name: "wheel", seat: 1, slot: "track-1" },
  ]);
});

test("a pile is sorted by each field in turn, and symbols by the game's order", () => {
  const sorting = look({
    zones: { hand: { sorted: ["suit", "rank"] } },
    pieces: { cards: { orders: { suit: ["stars", "moons"] } } },
  });
  const cards = [
    card("a", { suit: "moons", rank: 1 }),
    card("b", { suit: "stars", rank: 10 }),
    card("c", { suit: "stars", rank: 9 }),
  ];
  assert.deepEqual(positionsInOrder({ look: sorting }, pile("hand", cards)), [2, 1, 0]);
});
