// What this browser's user has switched on or off. It holds for every table.

/** @typedef {"sound" | "speech"} Switch */

/** @type {Record<Switch, boolean>} */
const chosen = { sound: read("sound") ?? true, speech: read("speech") ?? false };

/** @param {Switch} name */
function read(name) {
  try {
    const stored = localStorage.getItem(`rulekit.${name}`);
    return stored === null ? null : stored === "true";
  } catch {
    return null;
  }
}

/** @param {Switch} name */
export const isOn = (name) => chosen[name];

/** @param {Switch} name */
export function toggle(name) {
  chosen[name] = !chosen[name];
  try {
    localStorage.setItem(`rulekit.${name}`, String(chosen[name]));
  } catch {
    // With no storage, it lasts as long as the page.
  }
}
