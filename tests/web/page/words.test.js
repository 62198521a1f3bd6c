import assert from "node:assert/strict";
import test from "node:test";
import { INK, inkOn } from "../../../rulekit/web/static/common/look.js";
import { sentence } from "../../../rulekit/web/static/common/text.js";
import { Scene } from "../../../rulekit/web/static/table/scene.js";
import { BACK, look, view } from "./samples.js";

const seats = [{ name: "Player B" }, { name: "$& Ben" }];
const scene = new Scene({ seats }, look({ labels: { old_maid: "old maid" } }), view([]));

test("a player's name goes into a sentence as it was typed", () => {
  assert.equal(scene.named("Player A pays Player B."), "Player B pays $& Ben.");
});

test("each kind of value has its words, and a hidden piece has no name", () => {
  const values = [null, false, 0, "old_maid", { seat: 1 }, { place: "a1" }, { piece: BACK }];
  assert.equal(scene.words(values), "none, no, 0, old maid, $& Ben, a1, hidden");
});

test("a symbol named as something of JavaScript's is like any other", () => {
  assert.equal(scene.words("constructor"), "constructor");
  assert.equal(scene.look.hasPicture("toString"), false);
});

test("a game's icon goes before a built-in picture, and its art before both", () => {
  const shapes = (given) => look({ built_in_art: { star: ["built in"] }, ...given }).shapes("star");
  assert.deepEqual(shapes({}), ["built in"]);
  assert.equal(shapes({ icons: { star: "*" } }), undefined);
  assert.deepEqual(shapes({ icons: { star: "*" }, art: { star: ["own"] } }), ["own"]);
});

test("ink is dark on a light colour, and white on a dark one", () => {
  assert.deepEqual(["#ffd700", "#000080ff"].map(inkOn), [INK, "#fff"]);
});

test("a reason becomes a sentence with one full stop", () => {
  assert.deepEqual(["not now", "too late!"].map(sentence), ["Not now.", "Too late!"]);
});
