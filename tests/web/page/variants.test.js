import assert from "node:assert/strict";
import test from "node:test";
import { variantStates } from "../../../rulekit/web/static/lobby/variants.js";

const variant = (name, requires = [], conflicts = []) => ({
  name,
  title: name,
  requires,
  conflicts,
});

const states = (variants, ticked) =>
  variantStates(variants, ticked).map(({ isTicked, obstacle }) => [isTicked, obstacle]);

test("what a ticked variant requires is in play, however far down, and can't be unticked", () => {
  assert.deepEqual(states([variant("a", ["b"]), variant("b", ["c"]), variant("c", ["b"])], ["a"]), [
    [true, ""],
    [true, "a needs this."],
    [true, "a needs this."],
  ]);
});

test("a variant can't be ticked if it, or what it requires, conflicts with one in play", () => {
  assert.deepEqual(states([variant("a", [], ["b"]), variant("b"), variant("c", ["b"])], ["a"]), [
    [true, ""],
    [false, "Can't be played with a."],
    [false, "Can't be played with a."],
  ]);
});
