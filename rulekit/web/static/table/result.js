// The end of a game: a picture that says how it went, who has won and why, and the game's own score.

/** @import { Child } from "../common/dom.js" */
/** @import { Scene } from "./scene.js" */
import { framed, picture, placed } from "../common/art.js";
import { html, svg } from "../common/dom.js";
import { INK } from "../common/look.js";
import { capitalised, listed } from "../common/text.js";
import { seatPicture } from "./pieces.js";

const MOST_PIPS = 10;
const MOST_NAMES = 3;
const ADMIRING_MS = 1000;

/** @typedef {"won" | "lost" | "watched" | "drawn" | "finished" | "stopped"} Mood */

/** @type {(scene: Scene, seat: number) => boolean} */
const isYou = (scene, seat) => seat === scene.seat && !scene.isShared;

/**
 * How the game has gone for whoever looks at this screen.
 * @param {Scene} scene
 * @returns {Mood}
 */
export function moodOf(scene) {
  const { outcome, winners, players } = scene.view;
  if (outcome === "drawn") return scene.look.ending.finished ? "finished" : "drawn";
  if (outcome !== "won") return "stopped";
  if (winners.length === players.length || winners.some((seat) => isYou(scene, seat))) return "won";
  const isOnlooker = scene.seat === null || scene.isShared;
  return isOnlooker && winners.length ? "watched" : "lost";
}

/** @param {Scene} scene */
export function headline(scene) {
  const { winners, players } = scene.view;
  const mood = moodOf(scene);
  if (mood === "finished") return "All done!";
  if (mood === "drawn") return "It's a draw.";
  if (mood === "stopped") return "The game has stopped.";
  if (!winners.length) return "Nobody wins.";
  if (winners.length === players.length && players.length > 1) return "You all win!";
  const names = winners.map((seat) => (isYou(scene, seat) ? "you" : scene.nameOf(seat)));
  const verb = names.length > 1 || isYou(scene, winners[0]) ? "win" : "wins";
  if (names.length <= MOST_NAMES) return capitalised(`${listed(names)} ${verb}!`);
  return mood === "won" ? "You are among the winners!" : `${names.length} players win.`;
}

/** @param {Scene} scene */
function reason(scene) {
  const { ending } = scene.look;
  const mood = moodOf(scene);
  if (mood === "stopped") return "It has gone on for too long.";
  if (mood === "finished" || mood === "drawn") return ending[mood];
  const teams = (scene.view.teams ?? []).map((name) => scene.look.label(name));
  const victory = teams.length ? `Victory for ${listed(teams)}! ` : "";
  return scene.view.winners.length ? victory + ending.won : ending.lost;
}

const crown = () =>
  svg("path", {
    d: "M14 80L6 26L32 48L50 14L68 48L94 26L86 80Z",
    fill: "#ffc21a",
    stroke: "#8a5a00",
    "stroke-width": 5,
  });

/**
 * @param {string} mouth
 * @param {string} fill
 */
function face(mouth, fill) {
  const line = { stroke: INK, "stroke-width": 5 };
  return [
    svg("circle", { cx: 50, cy: 50, r: 44, fill, ...line }),
    [35, 65].map((cx) => svg("circle", { cx, cy: 40, r: 6, fill: INK })),
    svg("path", { d: mouth, fill: "none", ...line }),
  ];
}

/** @param {Scene} scene */
function moodPicture(scene) {
  const smile = face("M28 58Q50 86 72 58", "#ffe27a");
  /** @param {Child} head */
  const crowned = (head) => framed(placed(14, 28, 0.72, head), placed(25, -4, 0.5, crown()));
  const mood = moodOf(scene);
  if (mood === "won") return crowned(smile);
  if (mood === "watched") return crowned([...seatPicture(scene, scene.view.winners[0]).children]);
  if (mood === "lost") return framed(face("M32 72Q50 54 68 72", "#a9c4e0"));
  if (mood !== "finished") return framed(face("M32 66H68", "#e3ddd0"));
  return scene.look.hasPicture("cover") ? picture(scene.look, "cover") : framed(smile);
}

/**
 * Small scores can be counted, and large ones compared by their length.
 * @param {Scene} scene
 */
function drawScores(scene) {
  const { look, view, scores } = scene;
  const known = scores.filter((score) => score !== null);
  if (!look.score) return null;
  const { is_shared: isShared, goal, label } = look.score;
  const most = Math.max(...known, goal ?? 0, 1);
  /** @type {(score: number | null, seat: number) => HTMLElement} */
  const row = (score, seat) => {
    const filled = Math.max(score ?? 0, 0);
    const amount =
      most <= MOST_PIPS
        ? Array.from({ length: Math.max(filled, goal ?? 0) }, (_, at) =>
            html("i", { class: ["pip", at >= filled && "missing"] }),
          )
        : html("i", { class: "bar", style: { width: `${(100 * filled) / most}%` } });
    return html(
      "li",
      { style: { "--seat": isShared ? undefined : scene.colourOf(seat) } },
      html("span", {}, !isShared && view.winners.includes(seat) && framed(crown())),
      html("bdi", {}, isShared ? "Together" : scene.nameOf(seat)),
      html("span", { class: "amount", "aria-hidden": "true" }, amount),
      html("b", {}, score ?? "?"),
    );
  };
  return html(
    "div",
    { class: ["scores", scores.length > 4 && "many"] },
    html("small", {}, label),
    html("ul", {}, scores.map(row)),
  );
}

/** @param {Scene} scene */
export function drawResult(scene) {
  const again = {
    type: "button",
    class: "action lit",
    "data-button": "rematch:",
    "data-meaning": "rematch:",
    "data-wait": ADMIRING_MS,
  };
  return html(
    "section",
    { class: ["ending", moodOf(scene)], "aria-label": "The result" },
    moodPicture(scene),
    html("p", {}, html("strong", {}, headline(scene)), " ", reason(scene)),
    drawScores(scene),
    scene.seat !== null && html("button", again, "↻ Play again"),
  );
}
