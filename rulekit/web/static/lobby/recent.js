// The tables opened from this browser. The server can't give their links out again.

/** @import { OpenedTable } from "#formats" */

/** @typedef {OpenedTable & {id: number, title: string}} RecentTable Its id is when it was opened. */

const KEY = "rulekit.tables";
const MOST = 6;
/** @type {RecentTable[] | null} */
let unstored = null;

/** @returns {RecentTable[]} */
export function recentTables() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(KEY) ?? "[]") ?? [];
  } catch {
    return [];
  }
}

/** @param {RecentTable} table */
export function remember(table) {
  const tables = [table, ...recentTables()].slice(0, MOST);
  try {
    localStorage.setItem(KEY, JSON.stringify(tables));
  } catch {
    unstored = tables;
  }
}
