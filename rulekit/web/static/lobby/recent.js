// The tables opened from this browser. The server can't give their links out again.

const KEY = "rulekit.tables";
const MOST = 6;
let unstored = null;

export function recentTables() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

export function remember(table) {
  const tables = [table, ...recentTables()].slice(0, MOST);
  try {
    localStorage.setItem(KEY, JSON.stringify(tables));
  } catch {
    unstored = tables;
  }
}
