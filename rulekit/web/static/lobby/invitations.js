// The links to a new table: one for each person, and one for watching.

/** @import { Invitation } from "#formats" */
/** @import { RecentTable } from "./recent.js" */
import { html } from "../common/dom.js";

/**
 * This browser goes by the address that it is already using.
 * @param {string} url
 */
const here = (url) => `/table${new URL(url).hash}`;

/**
 * @param {Invitation} invitation
 * @param {string} title
 * @param {string} verb
 */
function invitation({ token, url }, title, verb) {
  const link = html("input", { readonly: true, value: url, "aria-label": `Link for ${title}` });
  link.onfocus = () => link.select();
  return html(
    "li",
    { class: "card invitation" },
    html("h2", {}, title),
    html("img", { src: `/api/seats/${token}/qr.svg`, alt: `QR code for ${title}` }),
    link,
    html("a", { class: "action", href: here(url), "aria-label": `${verb}: ${title}` }, verb),
  );
}

/**
 * @param {RecentTable} table
 * @param {boolean} isPrivate
 */
export function drawInvitations(table, isPrivate) {
  const together =
    table.url &&
    html(
      "li",
      { class: "card invitation" },
      html("h2", {}, table.seats.map((seat) => seat.name).join(", ")),
      html("p", {}, "Play on this device, and pass it round."),
      html("a", { class: "action", href: here(table.url) }, "Play here"),
    );
  const advice = isPrivate
    ? [
        "Only this computer can reach the table. For phones, start it with ",
        html("code", {}, "rulekit serve --host 0.0.0.0"),
      ]
    : "Scan your own code, or send each person their link. Whoever has a link can play that seat.";
  return [
    html("h1", { tabindex: -1 }, `${table.title}: take your seats`),
    html("p", { class: "advice" }, advice),
    html(
      "ul",
      { class: "cards invitations" },
      together || table.seats.map((seat) => invitation(seat, seat.name, "Play here")),
      invitation(table.spectator, "A shared screen", "Watch here"),
    ),
  ];
}
