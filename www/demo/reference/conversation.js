// What the visitor has done and said, and what the resolver makes of it.

import { Dialogue, describe } from "../../../js/index.js";

/** @import { DomainFactor, Options, ReferenceModel, Resolution, SceneEvent, SceneObject } from "../../../pkg/scene.js" */
/** @import { Language } from "../../shared/language.js" */

/** @typedef {{ text: string, start: number, resolution: Resolution }} Reading An expression in what was typed. */
/** @typedef {{ text: string, start: number, ids: string[] }} Reference */
/** @typedef {Pick<DomainFactor, "ids" | "origin"> & { posterior?: number }} Domain No posterior: it played no part. */

/** @typedef {Pick<Options, "paper" | "domains" | "pronounRule"> & { model?: ReferenceModel }} Settings */

export class Conversation {
  #objects;
  /** @type {SceneEvent[]} */
  #events = [];
  /** @type {Settings} */
  #settings = {};
  #dialogue;

  /**
   * @param {SceneObject[]} objects
   */
  constructor(objects) {
    this.#objects = objects;
    this.#dialogue = new Dialogue({ objects });
  }

  /** @param {SceneObject[]} objects */
  restart(objects) {
    this.#objects = objects;
    this.#replay([]);
  }

  /** @param {Settings} changes */
  configure(changes) {
    this.#settings = { ...this.#settings, ...changes };
    this.#replay(this.#events);
  }

  /** @param {SceneEvent} event */
  push(event) {
    // The board holds a sample back for a moment, so it can arrive after something that was said later.
    const inOrder = { ...event, t: Math.max(event.t, this.#events.at(-1)?.t ?? 0) };
    this.#dialogue.push(inOrder);
    this.#events.push(inOrder);
  }

  /**
   * The expressions of a sentence that has several, or else the whole text as one.
   * @param {string} text
   * @returns {Reading[]}
   */
  read(text) {
    const options = { now: performance.now(), explain: true };
    const found = this.#dialogue.findExpressions(text, options);
    return found.length > 1 ? found : [{ text, start: 0, resolution: this.#dialogue.resolve(text, options) }];
  }

  /**
   * The answer alone, which is quick enough for every frame.
   * @param {string} text
   */
  resolve(text) {
    return this.#dialogue.resolve(text, { now: performance.now() });
  }

  /**
   * A pronoun chooses among all referents in one domain. The others exist all the same, so they are listed too.
   * @param {Reading} reading
   * @returns {Domain[]}
   */
  domainsOf({ text, resolution }) {
    const used = resolution.explanation?.domains ?? [];
    if (used.length > 1) return used;
    const { explanation } = this.#dialogue.resolve(text, { now: performance.now(), explain: true, pronounRule: false });
    const others = explanation?.domains.filter(({ origin }) => origin !== "base") ?? [];
    return [...used, ...others.map(({ ids, origin }) => ({ ids, origin }))];
  }

  /**
   * @param {string[]} ids
   * @param {Language} language
   */
  describe(ids, language) {
    return this.#dialogue.describe(ids, { now: performance.now(), language });
  }

  /**
   * As to someone who has just walked in.
   * @param {string[]} ids
   * @param {SceneObject[]} objects
   * @param {Language} language
   */
  describeWithoutHistory(ids, objects, language) {
    return describe(ids, { objects }, { ...this.#settings, language });
  }

  /**
   * @param {string} text
   * @param {Reference[]} references
   */
  say(text, references) {
    const t = performance.now();
    this.push({ t, type: "utterance", text });
    for (const reference of references) this.push({ t, type: "mention", ...reference });
  }

  /** Forgets the last thing said, but nothing that was done since, and returns its text. */
  takeBack() {
    const said = this.#events.filter((event) => event.type === "utterance").at(-1);
    if (!said) return "";
    const from = this.#events.indexOf(said);
    this.#replay(this.#events.filter((event, index) => index < from || (event !== said && event.type !== "mention")));
    return said.text;
  }

  get mentions() {
    return this.#events.filter((event) => event.type === "mention");
  }

  /** @param {SceneEvent[]} events */
  #replay(events) {
    const dialogue = new Dialogue({ objects: this.#objects, events }, this.#settings);
    this.#dialogue.free();
    this.#dialogue = dialogue;
    this.#events = events;
  }
}
