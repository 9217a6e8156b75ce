// Reading an element's texts is most of the cost of a call, so they are kept for as long as they cannot have changed.
import { queryDeep } from "./tree.js";

/** @typedef {{ type: string, label: string, description: string, within: string, data: Record<string, string> }} Texts */

const ANY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };
/** A field's value changes without a mutation, and can be part of a name or a description. */
const FIELD = "input, select, textarea";
const MAY_SHOW_A_VALUE = `${FIELD}, [aria-labelledby], [aria-describedby]`;
/** Reading one element takes about as long as looking whether this many are shown. */
const LOOKS_PER_READ = 30;

export class KeptTexts {
  /** @type {WeakMap<Element, Texts>} */
  #texts = new WeakMap();
  /** One change is enough to know, and the page should not pay for reporting the rest. */
  #observer = new MutationObserver(() => this.forget());
  /** @type {Set<Node>} */
  #observed = new Set();
  /** @type {Element[]} */
  #shown = [];

  /**
   * Forgets the texts if the page has changed. Call it before each reading.
   * @param {number} count Of the elements that will be read.
   */
  check(count) {
    if (document.getElementsByTagName("*").length > LOOKS_PER_READ * count) return this.forget();
    const all = queryDeep("*");
    const roots = [document, ...all.filter(({ shadowRoot }) => shadowRoot).flatMap((host) => host.shadowRoot ?? [])];
    // A style rule can show or hide text without a mutation, as at a `:hover` or in a narrower window.
    const shown = all.filter((element) => element.checkVisibility({ visibilityProperty: true }));
    const isSame =
      this.#observer.takeRecords().length === 0 &&
      roots.every((root) => this.#observed.has(root)) &&
      shown.length === this.#shown.length &&
      shown.every((element, index) => element === this.#shown[index]);
    if (isSame) return;
    this.forget();
    for (const root of roots) this.#observer.observe(root, ANY_CHANGE);
    [this.#observed, this.#shown] = [new Set(roots), shown];
  }

  /**
   * @param {Element} element
   * @param {(element: Element) => Texts} read
   */
  of(element, read) {
    const kept = this.#texts.get(element);
    if (kept) return kept;
    const texts = read(element);
    const isObserved = this.#observed.has(element.getRootNode());
    if (isObserved && !element.matches(MAY_SHOW_A_VALUE) && !element.querySelector(FIELD)) {
      this.#texts.set(element, texts);
    }
    return texts;
  }

  forget() {
    this.#observer.disconnect();
    [this.#texts, this.#observed, this.#shown] = [new WeakMap(), new Set(), []];
  }
}
