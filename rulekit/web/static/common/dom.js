// Builds elements. Text only ever becomes a text node, so nobody's words can become markup.

const SVG = "http://www.w3.org/2000/svg";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name === "style") {
      for (const [key, text] of Object.entries(value)) {
        if (text != null) element.style.setProperty(key, text);
      }
    } else if (name === "class") {
      element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    } else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const present = (children) =>
  children.flat(Infinity).filter((child) => child !== false && child != null && child !== "");

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const fill = (element, ...children) => element.replaceChildren(...present(children));

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");

// Objects that inherit no names, so that a symbol named `constructor` is like any other.
const NAMELESS = Object.create(null, { [Symbol.toPrimitive]: { value: () => "[data]" } });

export const parsed = (text) =>
  JSON.parse(text, (_, value) =>
    value instanceof Object && !Array.isArray(value)
      ? Object.setPrototypeOf(value, NAMELESS)
      : value,
  );

// Changes `old` to hold `children`, keeping its elements: a finger may be on one, or the focus.
export function redraw(old, children, changed = () => {}) {
  const wanted = present([children]).map((each) => (each instanceof Node ? each : new Text(each)));
  wanted.forEach((node, at) => {
    const had = old.childNodes[at];
    if (!had) old.append(node);
    else if (had.isEqualNode(node)) return;
    else if (had.nodeName !== node.nodeName || had instanceof Text) had.replaceWith(node);
    else {
      const before = { ...had.dataset };
      copyAttributes(node, had);
      redraw(had, [...node.childNodes], changed);
      changed(had, before);
    }
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) === value) continue;
    // The content security policy allows styles to be set only through the object model.
    if (name === "style") to.style.cssText = from.style.cssText;
    else to.setAttribute(name, value);
  }
}
