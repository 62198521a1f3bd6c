// Keeps a form's elements from one drawing to the next, so that typing in one is never disturbed.

/** @import { Child } from "../common/dom.js" */
import { present } from "../common/dom.js";

export class Parts {
  /** @type {Map<string, {looks: string, element: HTMLElement}>} */
  #made = new Map();

  /**
   * The element of this name. It is made anew only when `facts` have changed.
   * @param {string} name
   * @param {() => HTMLElement} make
   * @param {unknown} [facts]
   */
  get(name, make, facts = null) {
    const looks = JSON.stringify(facts);
    const known = this.#made.get(name);
    if (known?.looks === looks) return known.element;
    const element = make();
    this.#made.set(name, { looks, element });
    return element;
  }

  /** @param {string} name */
  drop(name) {
    this.#made.delete(name);
  }
}

/**
 * Like `fill`, but a child that stays is never taken out, which would cost it the focus.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function holding(parent, ...children) {
  const wanted = present(children);
  for (const old of [...parent.childNodes]) if (!wanted.includes(old)) old.remove();
  for (const [at, child] of wanted.entries()) {
    const there = parent.childNodes[at];
    if (!there) parent.append(child);
    else if (there !== child) there.before(child);
  }
  return parent;
}
