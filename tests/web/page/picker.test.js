import assert from "node:assert/strict";
import test from "node:test";
import { Picker } from "../../../rulekit/web/static/table/picker.js";
import { board, card, look, pile, view } from "./samples.js";

const [ace, king] = [card("ace"), card("king")];
const table = view([
  pile("hand", [ace, ace, king]),
  pile("stock", []),
  board("grid", "grid", 2, 2),
]);
const actions = { play: { on: null }, draw: { on: "stock" } };

const slot = (id) => ({ word: id, value: { place: id }, spots: [{ place: id, position: null }] });
const spot = (position) => ({ place: "hand", position });
const piece = (one, at) => ({ word: one.name, value: { piece: one }, spots: [spot(at)] });
const thing = (id, ...keys) => ({ id, keys: [id, ...keys] });

function picker(moves) {
  const [legal, choices] = [Object.keys(moves), Object.values(moves)];
  return new Picker(look({ actions }), { view: table, legal, choices });
}

const placing = () =>
  picker({
    "play ace 0": [piece(ace, 0), slot("grid-0")],
    "play ace 1": [piece(ace, 0), slot("grid-1")],
    "play king 1": [piece(king, 2), slot("grid-1")],
  });

test("each tap narrows the moves until one is left", () => {
  const taps = placing();
  assert.equal(taps.tap(thing("grid-0")), false);
  assert.equal(taps.tap(thing("hand#2", "hand/king")), true);
  assert.deepEqual([taps.isLit(["grid-0"]), taps.isLit(["grid-1"])], [false, true]);
  assert.deepEqual(taps.soFar(), { action: "play", chosen: ["king"] });
  assert.equal(taps.tap(thing("grid-1")), "play king 1");
});

test("either of two pieces that are alike will do", () => {
  const taps = placing();
  taps.tap(thing("hand#1", "hand/ace"));
  assert.equal(taps.tap(thing("grid-0")), "play ace 0");
});

test("a tap on the picked piece lets it go, and one on another piece starts again", () => {
  const taps = placing();
  taps.tap(thing("hand#2", "hand/king"));
  taps.tap(thing("hand#0", "hand/ace"));
  assert.deepEqual(taps.picked, ["hand#0"]);
  taps.tap(thing("hand#0", "hand/ace"));
  assert.equal(taps.hasBegun, false);
});

test("several pieces make a move only when they are exactly its pieces", () => {
  const value = [{ piece: ace }, { piece: ace }];
  const taps = picker({ "play ace,ace": [{ word: "ace,ace", value, spots: [spot(0), spot(1)] }] });
  taps.tap(thing("hand#0", "hand/ace"));
  assert.deepEqual(taps.filled("play"), []);
  taps.tap(thing("hand#1", "hand/ace"));
  assert.equal(taps.choose(taps.filled("play")), "play ace,ace");
});

test("a piece that fits no move with those picked is dark, and is not taken", () => {
  const one = (each, at) => [{ word: each.name, value: [{ piece: each }], spots: [spot(at)] }];
  const taps = picker({ "play ace": one(ace, 0), "play king": one(king, 2) });
  taps.tap(thing("hand#0", "hand/ace"));
  assert.equal(taps.isLit(["hand/king"]), false);
  assert.equal(taps.tap(thing("hand#2", "hand/king")), false);
  assert.equal(taps.tap(thing("hand#0", "hand/ace")), true);
  assert.equal(taps.isLit(["hand/king"]), true);
});

test("a tap in a column picks its slot only if it has one legal slot", () => {
  const moves = {
    "play 0": [slot("grid-0")],
    "play 1": [slot("grid-1")],
    "play 3": [slot("grid-3")],
  };
  assert.equal(picker(moves).tap(thing("grid-2", "column:grid:0")), "play 0");
  assert.equal(picker(moves).tap(thing("elsewhere", "column:grid:1")), false);
});

test("a choice that has one value needs no tap", () => {
  const forced = { name: "count", word: "2", value: 2, spots: [] };
  const taps = picker({
    "play 2 0": [forced, slot("grid-0")],
    "play 2 1": [forced, slot("grid-1")],
  });
  assert.equal(taps.tap(thing("grid-1")), "play 2 1");
});

test("an action with no choices is made on the zone that the look names", () => {
  assert.equal(picker({ draw: [] }).tap(thing("stock")), "draw");
});
