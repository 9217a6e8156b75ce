// A dialogue that follows a page.
import { failure } from "../errors.js";
import { Dialogue } from "../index.js";
import { attributesOf } from "./attributes.js";
import { finderOf } from "./scene.js";
import { sighted } from "./sight.js";

/** @import { Options, ReferenceModel, Resolution, SceneEvent, SceneObject } from "../../pkg/scene.js" */
/** @import { Attributes } from "./attributes.js" */
/** @typedef {Options & { model?: ReferenceModel }} CallOptions */

/** When the elements change, this many of the latest clicks and mentions carry over. */
const REMEMBERED = 64;

/** A dialogue about some elements of the page. It follows the pointer, clicks, and changes of layout and content. */
export class PageDialogue {
  #find;
  #attributesOf;
  #options;
  #listening = new AbortController();
  /** @type {Dialogue | undefined} */
  #dialogue;
  /** @type {Map<string, { element: Element, outline: string, attributes: string }>} */
  #shown = new Map();
  /** @type {WeakMap<Element, string>} */
  #ids = new WeakMap();
  #nextId = 0;
  /** @type {(SceneEvent & { ids: string[] })[]} */
  #remembered = [];
  /** @type {SceneEvent | undefined} */
  #pointer;

  /**
   * @param {string | Iterable<Element>} elements A selector, which is matched again at each call, or the elements.
   * @param {CallOptions & { attributes?: (element: Element) => Attributes }} [options]
   */
  constructor(elements, { attributes = attributesOf, ...options } = {}) {
    this.#find = finderOf(elements);
    this.#attributesOf = attributes;
    this.#options = options;
    this.#refresh();
    const listening = { signal: this.#listening.signal, capture: true, passive: true };
    addEventListener("pointermove", (event) => this.#point(event), listening);
    addEventListener("click", (event) => this.#click(event), listening);
  }

  /** The underlying dialogue, brought up to date with the page. It is replaced when the elements change. */
  get dialogue() {
    return this.#refresh();
  }

  /**
   * What the expression refers to, with the elements for its `ids`.
   * @param {string} expr
   * @param {CallOptions} [options]
   * @returns {Resolution & { elements: Element[] }}
   */
  resolve(expr, options) {
    const resolution = this.#refresh().resolve(expr, { now: performance.now(), ...options });
    return { ...resolution, elements: resolution.ids.flatMap((id) => this.#shown.get(id)?.element ?? []) };
  }

  /**
   * @param {Element[]} elements
   * @param {CallOptions} [options]
   */
  describe(elements, options) {
    return this.#refresh().describe(this.#idsOf(elements), { now: performance.now(), ...options });
  }

  /**
   * Records that `text` meant these elements, so that a later それ can mean them too.
   * @param {Element[]} elements
   * @param {string} [text]
   */
  mention(elements, text) {
    this.#refresh();
    this.#remember({ t: performance.now(), type: "mention", ids: this.#idsOf(elements), text });
  }

  /** Stops listening and frees the dialogue. */
  free() {
    this.#listening.abort();
    this.#dialogue?.free();
    this.#dialogue = undefined;
  }

  /** @param {Element[]} elements */
  #idsOf(elements) {
    return elements.map((element) => {
      const id = this.#ids.get(element);
      if (id !== undefined && this.#shown.has(id)) return id;
      throw failure("unknown_id", "elements: one of them is hidden, or not among those of the dialogue");
    });
  }

  /** @param {PointerEvent} event */
  #point(event) {
    this.#pointer = { t: performance.now(), type: "pointer", x: event.pageX, y: event.pageY };
    this.#dialogue?.push(this.#pointer);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    this.#refresh();
    const ids = event.composedPath().map((target) => this.#ids.get(/** @type {Element} */ (target)));
    const id = ids.find((id) => id !== undefined && this.#shown.has(id));
    if (id === undefined) return;
    for (const action of /** @type {const} */ (["grab", "release"])) {
      this.#remember({ t: performance.now(), type: "operation", ids: [id], action });
    }
  }

  /** @param {SceneEvent & { ids: string[] }} event */
  #remember(event) {
    this.#dialogue?.push(event);
    this.#remembered = [...this.#remembered.slice(1 - REMEMBERED), event];
  }

  /** Moves the objects whose elements have moved. If elements came, went or changed, starts a new dialogue. */
  #refresh() {
    const before = this.#shown;
    this.#shown = new Map();
    /** @type {SceneObject[]} */
    const objects = [];
    for (const { element, outline } of sighted(this.#find())) {
      const id = this.#ids.get(element) ?? String(this.#nextId++);
      const attributes = this.#attributesOf(element);
      this.#ids.set(element, id);
      this.#shown.set(id, { element, outline: String(outline), attributes: JSON.stringify(attributes) });
      objects.push({ id, outline, attributes });
    }
    const isSame = objects.every(({ id }) => before.get(id)?.attributes === this.#shown.get(id)?.attributes);
    if (this.#dialogue && isSame && before.size === objects.length) {
      for (const { id, outline } of objects.filter(({ id, outline }) => before.get(id)?.outline !== String(outline))) {
        this.#dialogue.push({ t: performance.now(), type: "position", id, outline });
      }
      return this.#dialogue;
    }
    const kept = this.#remembered.filter(({ ids }) => ids.every((id) => this.#shown.has(id)));
    const events = [...kept, ...(this.#pointer ? [this.#pointer] : [])].sort((a, b) => a.t - b.t);
    this.#dialogue?.free();
    this.#dialogue = undefined;
    this.#dialogue = new Dialogue({ objects, events }, this.#options);
    return this.#dialogue;
  }
}
