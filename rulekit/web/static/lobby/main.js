// The lobby: the list of games, then a game's setup, then the links to its table.

import { complaint, listGames } from "../common/api.js";
import { byId, fill, html } from "../common/dom.js";
import { recentTables } from "../common/recent.js";
import { drawInvitations } from "./invitations.js";
import { Setup } from "./setup.js";
import { drawShelf } from "./shelf.js";

const DOUBLE_TAP_MS = 400;

let tappedAt = -Infinity;

/** @param {string} address */
async function page(address) {
  const { games, private: isPrivate } = await listGames();
  const game = games.find((each) => address === `game/${encodeURIComponent(each.name)}`);
  const table = recentTables().find((each) => address === `table/${each.id}`);
  if (table && "spectator" in table) return drawInvitations(table, isPrivate);
  return game ? new Setup(game).draw() : drawShelf(games, recentTables());
}

/** @param {unknown} error */
function failure(error) {
  const again = html("button", { type: "button", class: "action" }, "Try again");
  again.onclick = () => show(true);
  return html(
    "div",
    { class: "start" },
    html("p", { class: "problem", role: "alert" }, complaint(error)),
    again,
  );
}

/** @param {boolean} isAskedFor */
async function show(isAskedFor) {
  const address = location.hash.slice(1);
  const drawn = await page(address).catch(failure);
  if (address !== location.hash.slice(1)) return;
  const main = byId("page");
  fill(main, drawn);
  if (!isAskedFor) return;
  scrollTo(0, 0);
  document.querySelector("h1")?.focus();
  // The second half of a double tap was meant for the page before.
  main.classList.add("fresh");
  setTimeout(() => main.classList.remove("fresh"), tappedAt + DOUBLE_TAP_MS - performance.now());
}

addEventListener("click", () => {
  tappedAt = performance.now();
});
addEventListener("hashchange", () => show(true));
show(false);
