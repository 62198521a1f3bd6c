// Builds elements. Text only ever becomes a text node, so nobody's words can become markup.

import { must } from "./must.js";

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {false | null | undefined} Nothing */
/** @typedef {Node | string | number | Nothing | Child[]} Child */
/** @typedef {(string | Nothing)[]} Classes */
/** @typedef {Record<string, string | number | null | undefined>} Style */
/** @typedef {string | number | true | Nothing | Classes | Style} Attribute */
/** @typedef {Record<string, Attribute>} Attributes A list is for `class`, an object for `style`. */
/** @typedef {HTMLElement | SVGElement} Drawn */

/**
 * @template {Drawn} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (Array.isArray(value)) element.setAttribute(name, value.filter(Boolean).join(" "));
    else if (typeof value === "object") {
      for (const [key, text] of Object.entries(value)) {
        if (text != null) element.style.setProperty(key, String(text));
      }
    } else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
export function present(child) {
  if (Array.isArray(child)) return child.flatMap(present);
  if (child === false || child == null || child === "") return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

/** @param {string} id */
export const byId = (id) => must(document.getElementById(id), `#${id}`);

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {(element: Element, ...children: Child[]) => void} */
export const fill = (element, ...children) => element.replaceChildren(...present(children));

/** @type {(node: unknown) => node is Drawn} */
export const isDrawn = (node) => node instanceof HTMLElement || node instanceof SVGElement;

/**
 * Changes `old` to hold `children`, keeping its elements: a finger may be on one, or the focus.
 * @param {Element} old
 * @param {Child} children
 * @param {(element: Drawn, before: DOMStringMap) => void} [changed]
 */
export function redraw(old, children, changed) {
  const wanted = present(children).map((each) => (each instanceof Node ? each : new Text(each)));
  for (const [at, node] of wanted.entries()) {
    const had = old.childNodes[at];
    if (!had) old.append(node);
    else if (had.isEqualNode(node)) continue;
    else if (had.nodeName === node.nodeName && isDrawn(had) && isDrawn(node)) {
      const before = { ...had.dataset };
      copyAttributes(node, had);
      redraw(had, [...node.childNodes], changed);
      changed?.(had, before);
    } else had.replaceWith(node);
  }
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
}

/**
 * @param {Drawn} from
 * @param {Drawn} to
 */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) === value) continue;
    // The content security policy allows styles to be set only through the object model.
    if (name === "style") to.style.cssText = from.style.cssText;
    else to.setAttribute(name, value);
  }
}
