// Several people on one device: who gets it next, and the curtain that keeps their secrets.

/** @import { Moment, Zone } from "#formats" */
/** @import { Look } from "../common/look.js" */
/** @import { Scene } from "./scene.js" */
import { byId, dialogById, fill, html } from "../common/dom.js";
import { seatPicture } from "./pieces.js";

/** @typedef {{latest: Moment}} Seated */

/**
 * The connection that should be on the screen, once the one shown has nothing to do.
 * @template {Seated} Line
 * @param {Line[]} lines
 * @param {Line} shown
 */
export function nextUp(lines, shown) {
  // Each connection hears of a move at its own moment, so only its own word counts.
  return (
    [shown, ...lines].find(
      (line) => line.latest.legal.length > 0 && line.latest.at >= shown.latest.at,
    ) ?? shown
  );
}

/**
 * @param {Look} look
 * @param {Seated} line
 * @param {Seated[]} others
 */
export function hasSecrets(look, line, others) {
  /** @param {Zone} zone */
  const isDrawn = (zone) => !["count", "hidden"].includes(look.zones[zone.name].style ?? "");
  /** @param {Seated} each */
  const seen = ({ latest }) => JSON.stringify(latest.view.zones.filter(isDrawn));
  /** @param {Zone} zone */
  const isPrivate = (zone) => ["owner", "others"].includes(zone.seen_by) && isDrawn(zone);
  const { view } = line.latest;
  return (
    view.question?.manner === "sealed" ||
    (view.zones.some(isPrivate) && others.some((each) => seen(each) !== seen(line)))
  );
}

/**
 * Resolves when the next player says that they have the device.
 * @param {Scene} scene
 * @param {number} seat
 */
export function curtain(scene, seat) {
  const dialog = dialogById("curtain");
  const name = scene.nameOf(seat);
  for (const id of ["top", "dock", "story", "latest", "looks"]) fill(byId(id));
  const button = html(
    "button",
    { type: "button", class: "action lit" },
    "I am ",
    html("bdi", {}, name),
  );
  button.onclick = () => dialog.close();
  fill(dialog, seatPicture(scene, seat), html("h2", {}, "Pass to ", html("bdi", {}, name)), button);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
}
