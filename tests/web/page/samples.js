// Small views and looks, in the forms that the server sends.

import { Look } from "../../../rulekit/web/static/common/look.js";
import { parsed } from "../../../rulekit/web/static/common/text.js";

export const card = (name, fields = {}) => ({
  kind: "cards",
  hidden: false,
  name,
  label: name,
  fields,
});

export const BACK = { kind: "cards", hidden: true };

const zone = (id, more) => ({ id, name: id, owner: null, keys: [], seen_by: "everyone", ...more });

export const pile = (id, pieces, more) => zone(id, { shape: "pile", pieces, ...more });

export function board(id, shape, columns, rows = 1) {
  const slots = Array.from({ length: columns * rows }, (_, at) => {
    return { id: `${id}-${at}`, name: `${at}`, piece: null, vars: {}, tables: {} };
  });
  return zone(id, { shape, columns, rows, slots });
}

export function view(zones, more) {
  const players = ["A", "B"].map((letter, seat) => {
    return { seat, name: `Player ${letter}`, vars: {}, tables: {} };
  });
  return { seat: 0, question: null, zones, players, vars: {}, tables: {}, ...more };
}

export function look(given) {
  const empty = { labels: {}, icons: {}, colours: {}, art: {}, built_in_art: {} };
  return new Look(parsed(JSON.stringify({ ...empty, ...given })));
}
