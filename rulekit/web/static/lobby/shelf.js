// The list of games.

/** @import { ShelfGame } from "#formats" */
/** @import { RecentTable } from "../common/recent.js" */
import { framed, lettering, picture } from "../common/art.js";
import { html } from "../common/dom.js";
import { Pictures } from "../common/look.js";
import { menu } from "./fields.js";

const FIRST_TABLES = 2;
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

/** @param {RecentTable} table */
function tableCard(table) {
  const when = new Date(table.id).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const [href, names] =
    "tokens" in table
      ? [`/table#${table.tokens.join(",")}`, table.names]
      : [`#table/${table.id}`, table.seats.map((seat) => seat.name)];
  const detail = html("small", {}, [...names, when].join(" · "));
  return html(
    "li",
    {},
    html("a", { class: "card", href }, html("strong", {}, table.title), detail),
  );
}

/** @param {RecentTable[]} tables */
function drawTables(tables) {
  /** @param {RecentTable[]} some */
  const list = (some) => html("ul", { class: "cards recent" }, some.map(tableCard));
  const older = tables.slice(FIRST_TABLES);
  return html(
    "section",
    { "aria-label": "Your tables" },
    html("h2", {}, "Your tables"),
    list(tables.slice(0, FIRST_TABLES)),
    older.length > 0 &&
      html("details", {}, html("summary", {}, `${older.length} more`), list(older)),
  );
}

/** @param {ShelfGame} game */
function playerRange(game) {
  const numbers = (game.players.match(/\d+/g) ?? ["1", "99"]).map(Number);
  return [Math.min(...numbers), Math.max(...numbers)];
}

/** @param {string} text */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();

/** @param {ShelfGame[]} games */
function drawGames(games) {
  const cards = games.map(card);
  const none = html("p", { class: "advice", hidden: true }, "No game fits that.");
  const search = html("input", {
    type: "search",
    placeholder: "Find a game",
    "aria-label": "Find a game",
  });
  let players = 0;
  const sift = () => {
    const words = folded(search.value).split(/\s+/);
    for (const [at, game] of games.entries()) {
      const [least, most] = playerRange(game);
      const text = folded(`${game.title} ${game.name} ${game.about}`);
      const fits = !players || (least <= players && players <= most);
      cards[at].hidden = !(fits && words.every((word) => text.includes(word)));
    }
    none.hidden = cards.some((each) => !each.hidden);
  };
  search.oninput = sift;
  /** @type {[number, string][]} */
  const counts = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((count) => [
    count,
    count ? `For ${count}` : "For any number",
  ]);
  const count = menu({ "aria-label": "How many play" }, counts, players, (chosen) => {
    players = chosen;
    sift();
  });
  return [
    html("div", { class: "finder", role: "search" }, search, count),
    html("ul", { class: "cards games", "aria-label": "Games" }, cards),
    none,
  ];
}

/**
 * @param {ShelfGame[]} games
 * @param {RecentTable[]} tables
 */
export function drawShelf(games, tables) {
  return [
    tables.length > 0 && drawTables(tables),
    html("h1", { tabindex: -1 }, "What shall we play?"),
    drawGames(games),
  ];
}
