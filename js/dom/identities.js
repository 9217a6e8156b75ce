// Gives each element an id, which passes to the element that replaces it when the page is rendered again.

/** @import { Attributes } from "./attributes.js" */
/** @typedef {{ element: Element, attributes: Attributes }} Seen */

/**
 * What an element may share with its replacement, the surest first.
 * @type {((seen: Seen) => string | undefined)[]}
 */
const LIKENESSES = [
  ({ attributes }) => JSON.stringify(attributes),
  // Its state may have changed, or a figure in its row. The row's title comes first in `within`.
  ({ attributes: { type, label, within = "" } }) =>
    label ? JSON.stringify([type, label, String(within).split(";")[0]]) : undefined,
  ({ element }) => element.id || undefined,
];

export class Identities {
  /** @type {WeakMap<Element, string>} */
  #ids = new WeakMap();
  /** @type {Map<string, Seen>} */
  #seen = new Map();
  #count = 0;

  /** @param {Element} element */
  idOf(element) {
    return this.#ids.get(element);
  }

  /** @param {string} id */
  elementOf(id) {
    return this.#seen.get(id)?.element;
  }

  /**
   * @param {Seen[]} shown
   * @param {string[]} kept The ids that are worth a later replacement even if they are not shown now.
   * @returns {string[]} The id of each that is shown.
   */
  update(shown, kept) {
    const gone = new Map([...this.#seen].filter(([, { element }]) => !element.isConnected));
    for (const likeness of LIKENESSES) this.#inherit(shown, gone, likeness);
    const keptIds = new Set(kept);
    this.#seen = new Map([...this.#seen].filter(([id]) => keptIds.has(id)));
    return shown.map((seen) => {
      const id = this.#ids.get(seen.element) ?? String(this.#count++);
      this.#ids.set(seen.element, id);
      this.#seen.set(id, seen);
      return id;
    });
  }

  /**
   * Hands the ids of `gone` elements to the new ones that are like them, in order.
   * @param {Seen[]} shown
   * @param {Map<string, Seen>} gone
   * @param {(seen: Seen) => string | undefined} likeness
   */
  #inherit(shown, gone, likeness) {
    if (gone.size === 0) return;
    /** @type {Map<string | undefined, Element[]>} */
    const heirs = new Map();
    for (const seen of shown.filter(({ element }) => !this.#ids.has(element))) {
      const key = likeness(seen);
      if (key === undefined) continue;
      if (!heirs.has(key)) heirs.set(key, []);
      heirs.get(key)?.push(seen.element);
    }
    for (const [id, seen] of gone) {
      const heir = heirs.get(likeness(seen))?.shift();
      if (!heir) continue;
      this.#ids.delete(seen.element);
      this.#ids.set(heir, id);
      gone.delete(id);
    }
  }
}
