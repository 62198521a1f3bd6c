// The tables that this browser has opened or sat at. The server can't give their links out again.

/** @import { OpenedTable } from "#formats" */

/** @typedef {{id: number, title: string}} Heading The id is when the table was first seen. */
/** @typedef {Heading & OpenedTable} Opened */
/** @typedef {Heading & {tokens: string[], names: string[]}} Joined */
/** @typedef {Opened | Joined} RecentTable */

const KEY = "rulekit.tables";
/** @type {RecentTable[] | null} */
let unstored = null;

/** @returns {RecentTable[]} The newest first. */
export function recentTables() {
  try {
    const stored = unstored ?? JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return stored.filter((/** @type {RecentTable} */ each) => each?.title && tokensOf(each));
  } catch {
    return [];
  }
}

/** @param {RecentTable} table */
const tokensOf = (table) =>
  "tokens" in table ? table.tokens : [...table.seats, table.spectator].map((each) => each.token);

/** @param {string} token */
export const tableWith = (token) => recentTables().find((each) => tokensOf(each).includes(token));

/** @param {RecentTable} table */
export const remember = (table) => store([table, ...recentTables()]);

/** @param {RecentTable} table */
export const forget = (table) => store(recentTables().filter((each) => each.id !== table.id));

/** @param {RecentTable[]} tables */
function store(tables) {
  try {
    localStorage.setItem(KEY, JSON.stringify(tables));
  } catch {
    unstored = tables;
  }
}
