// What this browser keeps for a reload, by folder. The browser may refuse to keep anything.

/** @typedef {"localStorage" | "sessionStorage"} Shelf For all tabs, or for this one. */

let prefix = "";

/** @param {string} folder */
export function keepNotesFor(folder) {
  prefix = `rulekit.studio.${folder}.`;
}

/**
 * @param {string} name
 * @param {Shelf} [shelf]
 */
export function recalled(name, shelf = "localStorage") {
  try {
    return JSON.parse(window[shelf].getItem(prefix + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value With null, it is forgotten.
 * @param {Shelf} [shelf]
 * @returns {boolean} Whether it was kept.
 */
export function note(name, value, shelf = "localStorage") {
  try {
    if (value === null) window[shelf].removeItem(prefix + name);
    else window[shelf].setItem(prefix + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
