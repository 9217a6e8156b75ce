// Reading an element's texts is most of the cost of a call, so they are kept for as long as they cannot have changed.
import { queryDeep, selfAndAncestorsOf } from "./tree.js";

/** @typedef {{ type: string, label: string, description: string, within: string, data: Record<string, string> }} Texts */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const ANY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };
/** These make another element's text a part of a name or a description. */
const REFERRING = ["aria-labelledby", "aria-describedby", "aria-owns"];
/** Reading one element takes about as long as looking how this many are shown. */
const LOOKS_PER_READ = 15;

/** @param {Field} field */
const shownValueOf = (field) =>
  field instanceof HTMLSelectElement ? [...field.selectedOptions].map(({ index }) => index).join() : field.value;

/**
 * Those of the fields whose value may be in the texts of an element that does not hold them.
 * @param {Field[]} fields
 */
function quotedAmong(fields) {
  if (fields.length === 0) return [];
  const referring = queryDeep(REFERRING.map((name) => `[${name}]`).join());
  const ids = new Set(referring.flatMap((one) => REFERRING.flatMap((name) => one.getAttribute(name)?.match(/\S+/g))));
  return fields.filter((field) =>
    selfAndAncestorsOf(field).some(
      (one) => ids.has(one.id) || (one instanceof HTMLLabelElement && one.control !== field),
    ),
  );
}

/**
 * What the texts depend on that can change without a mutation, as at a `:hover` or in a narrower window.
 * @param {Element[]} elements
 */
function layoutOf(elements) {
  const layout = [];
  for (const element of elements) {
    const style = getComputedStyle(element);
    const visibility = element.checkVisibility({ visibilityProperty: true }) || style.visibility;
    layout.push(style.display, visibility, element.shadowRoot);
    if (element instanceof HTMLSlotElement) layout.push(...element.assignedNodes());
  }
  return layout;
}

export class KeptTexts {
  /** @type {WeakMap<Element, Texts>} */
  #texts = new WeakMap();
  /** One change is enough to know, and the page should not pay for reporting the rest. */
  #observer = new MutationObserver(() => this.forget());
  /**
   * The page as it was when the texts were read. `holders` are the fields and their ancestors. A field's value changes
   * without a mutation, so their texts are not kept.
   * @type {{ roots: Set<Node>, holders: Set<Element>, stateNow: () => unknown[], state: unknown[] } | undefined}
   */
  #watched;

  /**
   * Forgets the texts if the page has changed. Call it before each reading.
   * @param {number} count Of the elements that will be read.
   */
  check(count) {
    if (this.#isUnchanged()) return;
    this.forget();
    if (document.getElementsByTagName("*").length <= LOOKS_PER_READ * count) this.#watch();
  }

  /**
   * @param {Element} element
   * @param {(element: Element) => Texts} read
   */
  of(element, read) {
    const kept = this.#texts.get(element);
    if (kept) return kept;
    const texts = read(element);
    if (this.#watched?.roots.has(element.getRootNode()) && !this.#watched.holders.has(element)) {
      this.#texts.set(element, texts);
    }
    return texts;
  }

  forget() {
    this.#observer.disconnect();
    [this.#texts, this.#watched] = [new WeakMap(), undefined];
  }

  #isUnchanged() {
    if (!this.#watched || this.#observer.takeRecords().length > 0) return false;
    const [before, now] = [this.#watched.state, this.#watched.stateNow()];
    return now.length === before.length && now.every((item, index) => item === before[index]);
  }

  #watch() {
    const all = queryDeep("*");
    const roots = new Set([document, ...all.filter((one) => one.shadowRoot).flatMap((host) => host.shadowRoot ?? [])]);
    for (const root of roots) this.#observer.observe(root, ANY_CHANGE);
    const fields = /** @type {Field[]} */ (all.filter((one) => one.matches("input, select, textarea")));
    const quoted = quotedAmong(fields);
    const stateNow = () => [...layoutOf(all), ...quoted.map(shownValueOf)];
    this.#watched = { roots, holders: new Set(fields.flatMap(selfAndAncestorsOf)), stateNow, state: stateNow() };
  }
}
