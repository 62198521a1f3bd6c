// What browsers already keep. Never edit it: the links of a table are nowhere else.

import assert from "node:assert/strict";
import test from "node:test";

const STORED = {
  "rulekit.tables": `[
    {"id": 2, "title": "Pig", "tokens": ["joined"], "names": ["Ada"]},
    {"id": 1, "title": "Ludo", "spectator": {"token": "onlooker", "url": "/table#onlooker"},
     "seats": [{"seat": 0, "name": "Ben", "token": "opened", "url": "/table#opened"}]}]`,
  "rulekit.sound": "false",
  "rulekit.speech": "true",
};
Object.defineProperty(globalThis, "localStorage", {
  value: { getItem: (/** @type {keyof STORED} */ key) => STORED[key] ?? null },
});

test("the tables that a browser has opened or sat at are found by their links", async () => {
  const { tableWith } = await import("../../../rulekit/web/static/common/recent.js");
  const titles = ["joined", "opened", "onlooker"].map((token) => tableWith(token)?.title);
  assert.deepEqual(titles, ["Pig", "Ludo", "Ludo"]);
});

test("sound and speech stay as they were switched", async () => {
  const { isOn } = await import("../../../rulekit/web/static/table/preferences.js");
  assert.deepEqual([isOn("sound"), isOn("speech")], [false, true]);
});
