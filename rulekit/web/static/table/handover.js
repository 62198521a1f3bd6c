// Several people on one device: who gets it next, and the curtain that keeps their secrets.

/** @import { Line, Moment, Zone } from "#formats" */
/** @import { Look } from "../common/look.js" */
/** @import { Scene } from "./scene.js" */
import { byId, dialogById, fill, html } from "../common/dom.js";
import { parsed } from "../common/text.js";
import { seatPicture } from "./pieces.js";
import { noteControls } from "./taps.js";
import { holdersOf } from "./view.js";

/** @typedef {{latest: Moment, story: Line[]}} Seated */

const COMPARED_LINES = 10;
const TELLING = [
  "top",
  "tray",
  "magnifier",
  "reader",
  "dock",
  "cancel",
  "status",
  "story",
  "latest",
  "looks",
];

/**
 * The connection that should be on the screen, once the one shown has nothing to do.
 * @template {Seated} Each
 * @param {Each[]} lines
 * @param {Each} shown
 */
export function nextUp(lines, shown) {
  const inOrder = lines.includes(shown) ? [shown, ...lines] : lines;
  // Each connection hears of a move at its own moment, so only its own word counts.
  return (
    inOrder.find((line) => line.latest.legal.length > 0 && line.latest.at >= shown.latest.at) ??
    shown
  );
}

/**
 * @param {Look} look
 * @param {Seated} line
 * @param {Seated[]} others
 * @param {Seated[]} abreast Those of them that are sure to have heard of the last move.
 */
export function hasSecrets(look, line, others, abreast = others) {
  /** @param {Zone} zone */
  const isDrawn = (zone) => !["count", "hidden"].includes(look.zones[zone.name].style ?? "");
  /** @param {Zone} zone */
  const isPrivate = (zone) => !["everyone", "nobody"].includes(zone.seen_by) && isDrawn(zone);
  /** @type {(among: Seated[], read: (each: Seated) => unknown) => boolean} */
  const differ = (among, read) =>
    among.some((each) => JSON.stringify(read(each)) !== JSON.stringify(read(line)));
  return (
    line.latest.view.question?.manner === "sealed" ||
    differ(line.latest.view.zones.some(isPrivate) ? others : [], ({ latest }) =>
      latest.view.zones.filter(isDrawn),
    ) ||
    differ(others, ({ latest }) =>
      holdersOf(latest.view).map(({ vars, tables }) => Object.keys({ ...vars, ...tables })),
    ) ||
    differ(abreast, ({ story }) =>
      story
        .filter(({ kind }) => kind === "say" || kind === "move")
        .slice(-COMPARED_LINES)
        .map(({ text }) => text),
    )
  );
}

/** @param {object} value */
const isSeatOrPlace = (value) =>
  Object.values(value).length === 1 && ("seat" in value || "place" in value);

/**
 * What all of them hold alike. A piece that differs is face down, and any other value is left out.
 * @param {unknown[]} values
 * @returns {unknown}
 */
function alike(values) {
  const [first] = values;
  if (values.every((each) => JSON.stringify(each) === JSON.stringify(first))) return first;
  if (typeof first !== "object" || first === null) return null;
  if ("hidden" in first && "kind" in first) return { kind: first.kind, hidden: true };
  /** @param {string | number} key */
  const part = (key) => alike(values.map((each) => Object(each)[key]));
  if (Array.isArray(first)) return first.map((_, at) => part(at));
  if (values.some((each) => each === null) || isSeatOrPlace(first)) return null;
  const shared = Object.keys(first).filter((key) => values.every((each) => key in Object(each)));
  return Object.fromEntries(shared.map((key) => [key, part(key)]));
}

/**
 * At the end everyone looks at the screen, so it shows only what they all may see.
 * @template {Pick<Moment, "view" | "scores">} Shown
 * @param {Shown} shown
 * @param {Seated[]} lines
 * @returns {Shown}
 */
export function forAll(shown, lines) {
  const secrets = [shown, ...lines.map((line) => line.latest)].map(({ view, scores }) => {
    const { vars, tables, players, zones } = view;
    return { vars, tables, players, zones, scores };
  });
  const { scores, ...seen } = /** @type {typeof secrets[0]} */ (
    parsed(JSON.stringify(alike(secrets)))
  );
  return { ...shown, scores, view: { ...shown.view, ...seen } };
}

/** @param {Seated[]} lines */
export function storyForAll([first, ...others]) {
  const heard = others.map(({ story }) => new Set(story.map(({ text }) => text)));
  return first.story.filter(({ text }) => heard.every((texts) => texts.has(text)));
}

export function clearSecrets() {
  for (const id of [...TELLING, "toast"]) fill(byId(id));
}

/**
 * Resolves when the next player says that they have the device.
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Promise<void>}
 */
export function curtain(scene, seat) {
  const dialog = dialogById("curtain");
  const name = scene.nameOf(seat);
  clearSecrets();
  const button = html(
    "button",
    { type: "button", class: "action lit", "data-meaning": "curtain:" },
    html("span", {}, "I am ", html("bdi", {}, name)),
  );
  fill(dialog, seatPicture(scene, seat), html("h2", {}, "Pass to ", html("bdi", {}, name)), button);
  // Escape and Back would close a modal dialog, and Enter would press a button that had the focus.
  dialog.open = true;
  dialog.focus();
  noteControls({ seat });
  return new Promise((resolve) => {
    button.onclick = () => {
      dialog.open = false;
      fill(dialog);
      resolve();
    };
  });
}
