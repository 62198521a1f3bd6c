// "Play it": seats people and bots at a real table, and shows each person's QR code.

/** @import { Ticket, Tickets } from "#formats" */
/** @import { Desk } from "./workbench.js" */
import { fill, html, svg } from "../../web/static/common/dom.js";
import { must } from "../../web/static/common/must.js";
import { ask } from "./api.js";
import { note, recalled } from "./notes.js";
import {
  alertBox,
  between,
  button,
  menu,
  playersMenu,
  reporting,
  seatName,
  withoutPlace,
} from "./parts.js";

const BORDER = 3;

/** @param {Ticket} ticket */
function drawTicket({ name, url, code }) {
  const squares = code.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + BORDER} ${y + BORDER}h1v1h-1z` : "")),
  );
  const size = code.length + 2 * BORDER;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": `QR code for ${name}` },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: squares.join(""), "shape-rendering": "crispEdges" }),
  );
  const link = html("a", { href: url, target: "_blank", rel: "noreferrer" }, "Open it here");
  return html("li", {}, html("h3", {}, name), picture, link);
}

/** @param {Tickets} tickets */
function drawTickets({ tickets, is_private: isPrivate }) {
  const advice = isPrivate
    ? "Only this computer can reach the table."
    : "Scan your own code with a phone on the same network. Keep the studio running while you play.";
  return [
    html("p", { class: "advice" }, advice),
    html("ul", { class: "tickets" }, tickets.map(drawTicket)),
  ];
}

/**
 * @param {Desk} desk
 * @param {(tickets: Tickets) => void} opened
 */
function drawSeats({ file, reader }, opened) {
  const { bots, players, player_range: range } = must(reader.book, "the rulebook");
  const kinds = ["human", ...bots];
  const words = ["A person", ...bots.map((bot) => `A bot: ${bot.replaceAll("_", " ")}`)];
  const rows = between(0, range[1] - 1).map((seat) => {
    const who = menu(`Who is ${seatName(seat)}`, words, 0, () => {});
    const name = html("input", {
      placeholder: "Name",
      maxlength: 24,
      "aria-label": `Name of ${seatName(seat)}`,
    });
    return {
      who,
      name,
      row: html("div", { class: "row" }, html("strong", {}, seatName(seat)), who, name),
    };
  });
  /** @param {number} count */
  const seat = (count) => {
    for (const [at, { row }] of rows.entries()) row.hidden = at >= count;
  };
  seat(players);
  const [shared, trouble] = [html("input", { type: "checkbox" }), alertBox()];
  const open = async () => {
    await file.flush();
    if (file.isNew) await file.name(file.text, reader.book?.own_title ?? "");
    else if (file.state !== "saved")
      throw new Error("the file isn't saved yet, so the table can't have it");
    const taken = rows.filter(({ row }) => !row.hidden);
    const seats = taken.map(({ who }) => kinds[who.selectedIndex]);
    const names = taken.map(({ name }) => name.value);
    opened(await ask("opened", { path: file.path, seats, names, one_device: shared.checked }));
  };
  const fault = reader.mistakes.find(({ severity }) => severity === "error");
  return [
    fault && html("p", { class: "trouble" }, withoutPlace(fault.message)),
    playersMenu(range, players, seat),
    rows.map(({ row }) => row),
    html("label", {}, shared, " We pass one device round"),
    button("Open the table", () => reporting(trouble, open), { class: "action" }),
    trouble,
  ];
}

/** @param {Desk} desk */
export function showParty(desk) {
  const [body, trouble] = [html("div", { class: "party" }), alertBox()];
  const shut = button("✕", () => dialog.close(), { class: "shut", "aria-label": "Close" });
  const dialog = html(
    "dialog",
    { "aria-label": "Play it" },
    shut,
    html("h2", {}, "Play it"),
    body,
    trouble,
  );
  /** @param {Tickets} tickets */
  const opened = (tickets) => {
    note(`tickets.${desk.file.path}`, tickets);
    fill(body, drawTickets(tickets));
  };
  const last = recalled(`tickets.${desk.file.path}`);
  const again = () => reporting(trouble, () => ask("reopened").then(() => opened(last)));
  fill(body, drawSeats(desk, opened), last && button("Go on with the last table", again));
  dialog.onclose = () => dialog.remove();
  desk.closed.addEventListener("abort", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
