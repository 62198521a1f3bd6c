import assert from "node:assert/strict";
import test from "node:test";
import { hasSecrets, nextUp } from "../../../rulekit/web/static/table/handover.js";
import { BACK, card, look, pile, view } from "./samples.js";

test("the device goes to a seat that may move, unless its news is old", () => {
  const line = (at, ...legal) => ({ latest: { at, legal } });
  const [shown, stale, due] = [line(5), line(4, "draw"), line(5, "draw")];
  assert.equal(nextUp([shown, stale], shown), shown);
  assert.equal(nextUp([shown, stale, due], shown), due);
});

test("a curtain is needed for a hand that is drawn, or a sealed choice", () => {
  const seeing = (piece, more) => {
    const zones = [pile("hand", [piece], { seen_by: "owner" })];
    return { latest: { view: view(zones, more) }, story: [] };
  };
  const drawnAs = (style) => look({ zones: { hand: { style } } });
  const lines = [seeing(card("ace")), seeing(BACK)];
  assert.equal(hasSecrets(drawnAs(null), lines[0], lines), true);
  assert.equal(hasSecrets(drawnAs("count"), lines[0], lines), false);
  const sealed = seeing(BACK, { question: { manner: "sealed" } });
  assert.equal(hasSecrets(drawnAs("count"), sealed, [sealed]), true);
});
