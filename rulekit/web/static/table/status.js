// Says whose move it is, and at the end who has won.

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Shown } from "./screen.js" */
import { picture } from "../common/art.js";
import { html } from "../common/dom.js";
import { capitalised } from "../common/text.js";
import { seatPicture } from "./pieces.js";

/** @param {string[]} names */
const list = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {string} text */
const firstSentence = (text) => text.trim().replace(/([.!?])\s.*/s, "$1");

/** @param {Scene} scene */
function result(scene) {
  const { view } = scene;
  if (view.outcome !== "won")
    return view.outcome === "drawn" ? "It's a draw." : "The game has stopped.";
  if (!view.winners.length) return "Nobody wins.";
  if (view.winners.length === view.players.length && view.players.length > 1) return "You all win!";
  /** @param {number} seat */
  const isYou = (seat) => seat === scene.seat && !scene.table.one_device;
  const names = view.winners.map((seat) => (isYou(seat) ? "you" : scene.nameOf(seat)));
  return capitalised(
    `${list(names)} ${names.length > 1 || isYou(view.winners[0]) ? "win" : "wins"}!`,
  );
}

/** @param {Scene} scene */
function hint(scene) {
  const { picker, game, look } = scene;
  const actions = [...new Set(picker.paths.map((path) => path.offer.action))].filter(
    (name) => name !== "pass",
  );
  const next = picker.paths.find((path) => path.choice)?.choice;
  if (picker.isNarrowed)
    return next ? `Now choose the ${look.label(next.name)}.` : "Now choose what to do.";
  const tapped = actions.filter((name) => game.actions[name]?.choices.length);
  const [told] = tapped.length === 1 ? tapped : actions.length === 1 ? actions : [];
  if (told)
    return firstSentence(game.actions[told]?.doc ?? "") || `${capitalised(look.label(told))}.`;
  return actions.length
    ? capitalised(`${actions.map((name) => look.label(name)).join(", or ")}.`)
    : "";
}

/**
 * @param {Scene} scene
 * @param {Shown} shown
 * @param {Set<number>} here
 */
export function drawStatus(scene, { up, acting }, here) {
  const { view } = scene;
  /** @type {(seats: number[], headline: string, detail?: Child) => Child} */
  const line = (seats, headline, detail) => [
    html(
      "span",
      { class: "marks" },
      seats.slice(0, 4).map((seat) => seatPicture(scene, seat)),
    ),
    html("span", {}, html("strong", {}, headline), html("span", { class: "hint" }, detail)),
  ];
  if (view.over) return line(view.winners, result(scene));
  if (scene.seat !== null && scene.picker.offers.length) {
    const isRace = view.question?.manner === "race" && up === null;
    const yours = scene.table.one_device ? `${scene.nameOf(scene.seat)}, your turn` : "Your turn";
    return line([scene.seat], isRace ? "Be quick!" : yours, hint(scene));
  }
  const waited = up === null ? view.to_move : [up];
  const away = waited
    .filter((seat) => !here.has(seat) && !scene.table.seats[seat].bot)
    .map((seat) => scene.nameOf(seat));
  if (!waited.length)
    return acting === undefined ? line([], "…") : line([acting], `${scene.nameOf(acting)}…`);
  if (view.question?.manner === "race" && waited.length > 1) return line(waited, "The race is on");
  return line(
    waited,
    `Waiting for ${list(waited.map((seat) => scene.nameOf(seat)))}`,
    away.length > 0 && `Not here just now: ${list(away)}.`,
  );
}

/** @param {Scene} scene */
export function drawEnding(scene) {
  const { view } = scene;
  /** @param {number} seat */
  const usual = (seat) => (view.winners.includes(seat) ? 1 : view.outcome === "won" ? -1 : 0);
  /** @type {(payoff: number, seat: number) => HTMLElement} */
  const score = (payoff, seat) =>
    html("span", { class: "chip" }, scene.nameOf(seat), html("b", {}, payoff));
  const payoffs = view.payoffs ?? [];
  const isScored = payoffs.some((payoff, seat) => payoff !== usual(seat));
  const stars = view.winners.map((seat) => picture(scene.look, "star", scene.colourOf(seat)));
  return html(
    "div",
    { class: "ending" },
    html("p", {}, stars, html("strong", {}, result(scene))),
    isScored && html("div", { class: "chips" }, payoffs.map(score)),
    scene.seat !== null &&
      html(
        "button",
        { type: "button", class: "action lit", "data-button": "rematch:" },
        "↻ Play again",
      ),
  );
}
