import assert from "node:assert/strict";
import test from "node:test";
import { flip, move, movedMark } from "../../../rulekit/web/static/table/in-between.js";
import { BACK, board, card, pile, view } from "./samples.js";

const [ace, king] = [card("ace"), card("king")];

test("a piece leaves its own place in a pile, and is face down in another's hand", () => {
  const theirs = pile("theirs", [], { owner: 1, seen_by: "owner" });
  const mine = pile("mine", [ace, king]);
  move(view([mine, theirs]), { piece: ace, from: "mine", to: "theirs" });
  assert.deepEqual([mine.pieces, theirs.pieces], [[king], [BACK]]);
});

test("a swap leaves a piece in each slot", () => {
  const row = board("row", "line", 2);
  [row.slots[0].piece, row.slots[1].piece] = [ace, king];
  const table = view([row]);
  move(table, { piece: ace, from: "row-0", to: "row-1" });
  move(table, { piece: king, from: "row-1", to: "row-0" });
  assert.deepEqual([row.slots[0].piece, row.slots[1].piece], [king, ace]);
});

test("a piece that is turned back down shows no face", () => {
  const stock = pile("stock", [BACK, BACK], { seen_by: "nobody" });
  flip(view([stock]), { piece: ace, place: "stock", position: 0 }, true);
  assert.deepEqual(stock.pieces, [ace, BACK]);
  flip(view([stock]), { piece: ace, place: "stock", position: 0 }, false);
  assert.deepEqual(stock.pieces, [BACK, BACK]);
});

test("a mark has moved only if it left one slot and came to one", () => {
  const marked = (...seats) => {
    const row = board("row", "line", seats.length);
    for (const [at, seat] of seats.entries())
      row.slots[at].vars.mark = seat === null ? null : { seat };
    return view([row]);
  };
  assert.deepEqual(movedMark(marked(0, 1), marked(null, 0)), { from: "row-0", to: "row-1" });
  assert.equal(movedMark(marked(0, null), marked(0, 1)), null);
});
