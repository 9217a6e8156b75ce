// A dialogue that is kept in step with a changing list of objects.
import { Dialogue, resolve } from "../index.js";

/** @import { SceneEvent, SceneObject } from "../../pkg/scene.js" */
/** @import { CallOptions } from "./page.js" */
/** @typedef {SceneEvent & { ids: string[] }} Reference A click or a mention. */

/**
 * Whether two outlines or two sets of attributes differ.
 * @type {(a: any, b: any) => boolean}
 */
function differ(a, b) {
  if (a === b) return false;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return true;
  if (Array.isArray(a)) return a.length !== b.length || a.some((item, index) => differ(item, b[index]));
  const keys = Object.keys(a);
  return keys.length !== Object.keys(b).length || keys.some((key) => differ(a[key], b[key]));
}

/**
 * The options without the scores of other objects, such as those out of view, which a dialogue would refuse.
 * @param {(id: string) => boolean} isKept
 * @param {CallOptions} options
 * @returns {CallOptions}
 */
function withScoresOf(isKept, options) {
  if (!options.scores) return options;
  const kept = Object.entries(options.scores).map(([word, byId]) => [
    word,
    Object.fromEntries(Object.entries(byId).filter(([id]) => isKept(id))),
  ]);
  return { ...options, scores: Object.fromEntries(kept) };
}

export class LiveScene {
  #options;
  /** @type {Dialogue | undefined} */
  #dialogue;
  /** @type {Map<string, SceneObject>} */
  #objects = new Map();

  /** @param {CallOptions} options */
  constructor(options) {
    this.#options = options;
  }

  /** It exists from the first `update` on. */
  get dialogue() {
    return /** @type {Dialogue} */ (this.#dialogue);
  }

  /** @param {string} id */
  has(id) {
    return this.#objects.has(id);
  }

  /**
   * Passes an event on, without the ids that are not in this scene.
   * @param {SceneEvent} event
   */
  push(event) {
    this.#dialogue?.push("ids" in event ? { ...event, ids: event.ids.filter((id) => this.has(id)) } : event);
  }

  /**
   * @param {string} expr
   * @param {CallOptions} options
   */
  resolve(expr, options) {
    return this.dialogue.resolve(
      expr,
      withScoresOf((id) => this.has(id), options),
    );
  }

  /**
   * Makes these the objects.
   * @param {SceneObject[]} objects
   * @param {Reference[]} references The latest ones, in order.
   * @returns {boolean} Whether any object came, went or moved.
   */
  update(objects, references) {
    const referred = new Set(references.flatMap(({ ids }) => ids));
    // An added object has no history, and none can be put before the last event. So one that comes back, as from
    // behind a dialog, gets its history by a replay.
    if (!this.#dialogue || objects.some(({ id }) => !this.has(id) && referred.has(id))) {
      this.#replay(objects, references);
      return true;
    }
    const events = this.#changesTo(objects);
    try {
      for (const event of events) this.#dialogue.push(event);
    } catch (error) {
      // It has taken only some of the changes, so the next update starts again.
      this.free();
      throw error;
    }
    this.#objects = new Map(objects.map((object) => [object.id, object]));
    return events.some(({ type }) => type !== "attributes");
  }

  /**
   * What the expression means among some of the objects, by their attributes alone.
   * @param {string} expr
   * @param {string[]} ids
   * @param {CallOptions} options
   */
  resolveWithoutPlaces(expr, ids, options) {
    /** @type {SceneObject[]} */
    const objects = [...new Set(ids)].map((id) => ({
      id,
      center: [0, 0],
      attributes: this.#objects.get(id)?.attributes,
    }));
    return resolve(
      expr,
      { objects },
      withScoresOf((id) => ids.includes(id), { ...this.#options, ...options }),
    );
  }

  free() {
    this.#dialogue?.free();
    this.#dialogue = undefined;
  }

  /**
   * @param {SceneObject[]} objects
   * @param {Reference[]} references
   */
  #replay(objects, references) {
    this.free();
    this.#dialogue = new Dialogue({ objects }, this.#options);
    this.#objects = new Map(objects.map((object) => [object.id, object]));
    for (const reference of references) this.push(reference);
  }

  /** @param {SceneObject[]} objects */
  #changesTo(objects) {
    const t = performance.now();
    const staying = new Set(objects.map(({ id }) => id));
    /** @type {SceneEvent[]} */
    const events = [];
    for (const id of this.#objects.keys()) {
      if (!staying.has(id)) events.push({ t, type: "remove", id });
    }
    for (const object of objects) {
      const { id, outline, attributes = {} } = object;
      const before = this.#objects.get(id);
      if (!before) events.push({ t, type: "add", object });
      if (before && differ(before.outline, outline)) events.push({ t, type: "position", id, outline });
      if (before && differ(before.attributes, attributes)) events.push({ t, type: "attributes", id, attributes });
    }
    return events;
  }
}
