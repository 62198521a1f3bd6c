// Several people on one device: who gets it next, and the curtain that keeps their secrets.

import { byId, fill, html } from "../common/dom.js";
import { seatPicture } from "./pieces.js";

// The connection that should be on the screen, once the one shown has nothing to do.
export function nextUp(lines, shown) {
  // Each connection hears of a move at its own moment, so only its own word counts.
  return (
    [shown, ...lines].find(
      (line) => line.latest.legal.length > 0 && line.latest.at >= shown.latest.at,
    ) ?? shown
  );
}

export function hasSecrets(look, line, others) {
  const isDrawn = (zone) => !["count", "hidden"].includes(look.settings("zones", zone.name).as);
  const seen = ({ latest }) => JSON.stringify(latest.view.zones.filter(isDrawn));
  const isPrivate = (zone) => ["owner", "others"].includes(zone.seen_by) && isDrawn(zone);
  const { view } = line.latest;
  return (
    view.question?.manner === "sealed" ||
    (view.zones.some(isPrivate) && others.some((each) => seen(each) !== seen(line)))
  );
}

// Resolves when the next player says that they have the device.
export function curtain(scene, seat) {
  const dialog = byId("curtain");
  const name = scene.nameOf(seat);
  for (const id of ["top", "dock", "story", "latest", "looks"]) fill(byId(id));
  fill(
    dialog,
    seatPicture(scene, seat),
    html("h2", {}, "Pass to ", html("bdi", {}, name)),
    html(
      "button",
      { type: "button", class: "action lit", onclick: () => dialog.close() },
      "I am ",
      html("bdi", {}, name),
    ),
  );
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
}
