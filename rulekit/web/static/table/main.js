// The table's page: connects each token in the address, and shows one seat at a time.

import { byId, fill, html, sentence } from "../common/dom.js";
import { Look } from "../common/look.js";
import { Connection } from "./connection.js";
import { curtain, hasSecrets, nextUp } from "./handover.js";
import { moveFocus } from "./keyboard.js";
import { Moving } from "./moving.js";
import { Playback } from "./playback.js";
import { showRules } from "./rulebook.js";
import { Scene } from "./scene.js";
import { Screen } from "./screen.js";
import { retell } from "./story.js";

const LATE_LOOK_SECONDS = 4;

const tokens = location.hash
  .slice(1)
  .split(/,|%2C/i)
  .filter((token) => /^[\w-]+$/.test(token));
const lines = tokens.map((token) => new Connection(token, receive));
const screen = new Screen(settle);
const playback = new Playback(screen, settle);
const moving = new Moving(screen, () => shown);
// For each seat that is not on the screen, what it alone has been shown meanwhile.
const missed = new Map();
const lost = new Set();
let shown = null;
let earlier = null;
let isHandingOver = false;

function receive(line, frame) {
  if (frame.type === "lost") return warn(line, frame);
  if (frame.type === "fault") return screen.toast(sentence(frame.reason));
  if (frame.type === "here") {
    screen.here = new Set(frame.seats);
    return shown && screen.draw();
  }
  if (frame.type === "table") {
    lost.delete(line);
    if (!lost.size) fill(byId("notice"));
    if (line === shown) [shown, isHandingOver] = [null, false];
  } else if (line === shown) {
    moving.notice(earlier, frame);
    earlier = frame;
    return playback.add(frame);
  } else keepLooks(line, frame);
  settle();
}

function keepLooks(line, frame) {
  const isOwn = (event) =>
    event.kind === "look" && event.seats.includes(line.seat) && !event.seats.includes(shown?.seat);
  const pieces = frame.events.filter(isOwn).flatMap((event) => event.pieces);
  if (pieces.length)
    missed.set(
      line,
      pieces.map(({ piece }) => ({ piece, place: "", position: null, isLate: true })),
    );
}

// Called whenever the screen may be free to turn to another seat.
function settle() {
  if (isHandingOver || !lines.every((line) => line.latest)) return;
  if (shown && playback.isBusy) return;
  const next = nextUp(lines, shown ?? lines[0]);
  if (next === shown) moving.watch();
  else if (!shown || !screen.looks.isShowing) turnTo(next);
}

async function turnTo(line) {
  const look = new Look(line.table.game.look);
  playback.stop();
  moving.stopClock();
  shown = screen.frame = null;
  if (lines.length > 1 && (missed.has(line) || hasSecrets(look, line, lines))) {
    isHandingOver = true;
    await curtain(new Scene(line.table, look, line.latest.view), line.seat);
    isHandingOver = false;
  }
  [shown, earlier] = [line, line.latest];
  screen.sitDown(line.table, line.latest);
  retell(screen.scene, line.story);
  if (missed.has(line)) {
    screen.looks.show({ seats: [], pieces: missed.get(line) }, LATE_LOOK_SECONDS);
    missed.delete(line);
    screen.draw();
  }
  settle();
}

function warn(line, { reason, isFinal }) {
  lost.add(line);
  const text = reason ? sentence(reason) : "The connection is lost. Trying again…";
  fill(byId("notice"), text, isFinal && [" ", html("a", { href: "/" }, "Start a new game")]);
}

document.addEventListener("click", ({ target }) => {
  const [thing, button] = [target.closest("[data-thing]"), target.closest("[data-button]")];
  if (shown && thing) moving.tap(thing);
  else if (shown && button) moving.press(button);
});
document.addEventListener("keydown", (event) =>
  event.key === "Escape" ? moving.cancel() : moveFocus(event),
);
addEventListener("hashchange", () => location.reload());
byId("open-rules").addEventListener("click", () => showRules(tokens[0]));
byId("close-rules").addEventListener("click", () => byId("rules").close());
byId("open-story").addEventListener("click", ({ currentTarget }) => {
  currentTarget.ariaExpanded = document.body.classList.toggle("story-open");
  byId("story").scrollTop = byId("story").scrollHeight;
});
if (!tokens.length) warn(null, { reason: "this link is not complete", isFinal: true });
