// Says whose move it is and what to do, and at the end what happened last.

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Shown } from "./screen.js" */
import { html } from "../common/dom.js";
import { capitalised, listed, sentence } from "../common/text.js";
import { seatPicture } from "./pieces.js";
import { headline } from "./result.js";
import { lastWords } from "./story.js";

const MOST_MARKS = 2;
const MOST_NAMES = 3;
const LONG_HINT = 90;

/** @param {string} text */
const firstSentence = (text) => text.trim().replace(/([.!?])\s.*/s, "$1");

/** @param {string[]} sentences */
const eitherOf = (sentences) =>
  sentences
    .map((text, at) =>
      at ? `Or ${text.replace(/^\p{Lu}(?!\p{Lu})/u, (c) => c.toLowerCase())}` : text,
    )
    .join(" ");

/** @param {Scene} scene */
function hint({ picker, game, look }) {
  const actions = [...new Set(picker.paths.map((path) => path.offer.action))].filter(
    (name) => name !== "pass",
  );
  const next = picker.paths.find((path) => path.choice)?.choice;
  if (picker.isUnsure) return "Are you sure? If not, tap the cross.";
  if (!actions.length) return look.actions.pass.prompt ?? "You can only pass.";
  if (picker.isNarrowed && next && next.name === look.actions[actions[0]].turns?.choice)
    return "Now choose how it is turned.";
  if (picker.isNarrowed)
    return next && (actions.length === 1 || next.spots.length)
      ? `Now choose the ${look.label(next.name)}.`
      : "Now choose what to do.";
  const choosing = actions.filter((name) => game.actions[name]?.choices.length);
  // A button speaks for itself, so it needs a sentence only if there is nothing else to do.
  const [main] = choosing.length === 1 ? choosing : actions.length === 1 ? actions : [];
  const told = actions.filter((name) => name === main || look.actions[name].prompt);
  /** @param {string} name */
  const prompt = (name) =>
    sentence(
      look.actions[name].prompt ??
        (firstSentence(game.actions[name]?.doc ?? "") || look.label(name)),
    );
  if (told.length && choosing.every((name) => told.includes(name)))
    return eitherOf(told.map(prompt));
  const each = eitherOf(actions.map(prompt));
  if (each && each.length <= LONG_HINT) return each;
  const labels = actions.map((name) => look.label(name));
  return choosing.length
    ? `Tap what is lit, to ${listed(labels, "disjunction")}.`
    : sentence(listed(labels, "disjunction"));
}

/**
 * @param {Scene} scene
 * @param {Shown} shown
 * @param {Set<number>} here
 */
export function drawStatus(scene, { up, acting }, here) {
  const { view } = scene;
  /** @type {(seats: number[], heading: string, detail?: string | false) => Child} */
  const line = (seats, heading, detail) => [
    html(
      "span",
      { class: "marks" },
      seats.slice(0, detail ? 1 : MOST_MARKS).map((seat) => seatPicture(scene, seat)),
    ),
    html(
      "span",
      { class: ["words", detail && detail.length > LONG_HINT && "long"] },
      html("strong", {}, heading),
      " ",
      html("span", { class: "hint" }, detail),
    ),
  ];
  /** @param {number[]} seats */
  const names = (seats) =>
    seats.length > MOST_NAMES
      ? `${seats.length} players`
      : listed(seats.map((seat) => scene.nameOf(seat)));
  const waited = up === null ? view.to_move : [up];
  const away = waited.filter(
    (seat) => seat !== scene.seat && !here.has(seat) && !scene.table.seats[seat].bot,
  );
  const missing = away.length > 0 && `Not here just now: ${names(away)}.`;
  if (view.over) return line(view.winners, headline(scene), scene.named(lastWords()));
  if (scene.seat !== null && scene.picker.offers.length) {
    const isRace = view.question?.manner === "race" && up === null;
    const yours = scene.table.one_device ? `${scene.nameOf(scene.seat)}, your turn` : "Your turn";
    const areBotsWaiting = isRace && missing && scene.table.seats.some(({ bot }) => bot);
    const detail = areBotsWaiting ? `${missing} The bots wait.` : hint(scene);
    return line([scene.seat], isRace ? "Be quick!" : capitalised(yours), detail);
  }
  if (!waited.length)
    return acting === undefined ? line([], "…") : line([acting], `${scene.nameOf(acting)}…`);
  if (view.question?.manner === "race" && waited.length > 1)
    return line(waited, "The race is on", missing);
  return line(waited, `Waiting for ${names(waited)}`, missing);
}
