/**
 * For what is there by the way the page is built, though its type can't say so.
 * @template T
 * @param {T | null | undefined} value
 * @param {string} what
 * @returns {T}
 */
export function must(value, what) {
  if (value == null) throw new Error(`${what} is missing`);
  return value;
}
