// The list of games.

/** @import { ShelfGame } from "#formats" */
/** @import { RecentTable } from "./recent.js" */
import { framed, lettering, picture } from "../common/art.js";
import { html } from "../common/dom.js";
import { Pictures } from "../common/look.js";

const TINTS = ["#cfe8dc", "#ffe3a8", "#d6e4fa", "#fbd8cf", "#e6dbf7"];

/** @param {ShelfGame} game */
export function cover(game) {
  const tint =
    TINTS[[...game.name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % TINTS.length];
  const drawn = game.pictures
    ? picture(new Pictures(game.pictures), "cover")
    : framed(lettering([...game.title][0] ?? "?", "#0008"));
  return html("span", { class: "cover", style: { background: tint } }, drawn);
}

/** @param {ShelfGame} game */
function card(game) {
  const players = game.players.replace(/\s*(-|\.\.)\s*/, "–");
  return html(
    "li",
    {},
    html(
      "a",
      { class: "card game", href: `#game/${encodeURIComponent(game.name)}` },
      cover(game),
      html(
        "span",
        {},
        html("strong", {}, game.title),
        html("small", {}, players && `${players} ${players === "1" ? "player" : "players"}`),
        html("span", { class: "about" }, game.about),
      ),
    ),
  );
}

/**
 * @param {ShelfGame[]} games
 * @param {RecentTable[]} tables
 */
export function drawShelf(games, tables) {
  /** @param {RecentTable} table */
  const when = (table) =>
    new Date(table.id).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  /** @param {RecentTable} table */
  const recent = (table) =>
    html(
      "li",
      {},
      html(
        "a",
        { class: "card", href: `#table/${table.id}` },
        html("strong", {}, table.title),
        html("small", {}, when(table)),
      ),
    );
  return [
    html("h1", { tabindex: -1 }, "What shall we play?"),
    tables.length > 0 &&
      html("ul", { class: "recent", "aria-label": "Your tables" }, tables.map(recent)),
    html("ul", { class: "cards", "aria-label": "Games" }, games.map(card)),
  ];
}
