// The links to a new table: one for each person, and one for watching.

/** @import { Invitation } from "#formats" */
/** @import { Opened } from "../common/recent.js" */
import { Refused, readPosition } from "../common/api.js";
import { fill, html } from "../common/dom.js";
import { forget } from "../common/recent.js";

/**
 * This browser goes by the address that it is already using.
 * @param {string} url
 */
const here = (url) => `/table${new URL(url).hash}`;

/**
 * A page that came by plain HTTP, as on a home network, has no `share` and no `clipboard`.
 * @param {HTMLInputElement} link
 * @param {string} title
 */
function handOut(link, title) {
  const canShare = typeof navigator.share === "function";
  const verb = canShare ? "Send the link" : "Copy the link";
  const attributes = { type: "button", class: "action quiet", "aria-label": `${verb}: ${title}` };
  const button = html("button", attributes, verb);
  button.onclick = () => {
    // It fails when the person thinks better of it.
    if (canShare) return navigator.share({ title, url: link.value }).catch(() => {});
    link.focus({ preventScroll: true });
    link.setSelectionRange(0, link.value.length);
    return fill(button, document.execCommand("copy") ? "Copied ✓" : "Copy it from above");
  };
  return button;
}

/** @param {Opened} table */
function drawGone(table) {
  const remove = html("a", { class: "action", href: "#" }, "Take it off the list");
  remove.onclick = () => forget(table);
  return [
    html("h1", { tabindex: -1 }, table.title),
    html("p", { class: "advice" }, "This server doesn't have that table any more."),
    remove,
  ];
}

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
    html("a", { class: "action", href: here(url), "aria-label": `${verb}: ${title}` }, verb),
    html("img", { src: `/api/seats/${token}/qr.svg`, alt: `QR code for ${title}` }),
    link,
    handOut(link, title),
  );
}

/**
 * @param {Opened} table
 * @param {boolean} isPrivate
 */
export async function drawInvitations(table, isPrivate) {
  const found = await readPosition(table.spectator.token).catch((error) => error);
  if (found instanceof Refused && found.status === 404) return drawGone(table);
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
