// Reads and shapes text.

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");

/** @type {(items: string[], type?: Intl.ListFormatType) => string} */
export const listed = (items, type) => new Intl.ListFormat("en-GB", { type }).format(items);

// Objects that inherit no names, so that a symbol named `constructor` is like any other.
const NAMELESS = Object.create(null, { [Symbol.toPrimitive]: { value: () => "[data]" } });

/** @type {(text: string) => unknown} */
export const parsed = (text) =>
  JSON.parse(text, (_, value) =>
    value instanceof Object && !Array.isArray(value)
      ? Object.setPrototypeOf(value, NAMELESS)
      : value,
  );
