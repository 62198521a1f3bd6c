// The lobby: the list of games, then a game's setup, then the links to its table.

import { complaint, listGames } from "../common/api.js";
import { byId, fill, html } from "../common/dom.js";
import { drawInvitations } from "./invitations.js";
import { recentTables } from "./recent.js";
import { Setup } from "./setup.js";
import { drawShelf } from "./shelf.js";

/** @param {string} address */
async function page(address) {
  const { games, private: isPrivate } = await listGames();
  const game = games.find((each) => address === `game/${encodeURIComponent(each.name)}`);
  const table = recentTables().find((each) => address === `table/${each.id}`);
  if (table) return drawInvitations(table, isPrivate);
  return game ? new Setup(game).draw() : drawShelf(games, recentTables());
}

/** @param {HashChangeEvent} [event] */
async function show(event) {
  const address = location.hash.slice(1);
  const drawn = await page(address).catch((error) =>
    html("p", { class: "problem" }, complaint(error)),
  );
  if (address !== location.hash.slice(1)) return;
  fill(byId("page"), drawn);
  if (event) {
    scrollTo(0, 0);
    document.querySelector("h1")?.focus();
  }
}

addEventListener("hashchange", show);
show();
