// A scene as the page works on it: its mentions become labels, and labels become mentions again.

import { bySpan, sameSpan } from "./labels.js";

/** @import { Mention, Scene, SceneEvent, SceneObject } from "../../pkg/scene.js" */
/** @import { Label } from "./labels.js" */

/**
 * A scene, with the fields that a study's export and this page add.
 * @typedef {Scene & { goal?: { objects: SceneObject[] } | null, outcome?: string | null, declined?: Label[] }} Source
 */

/**
 * @typedef {object} Utterance
 * @property {number} index Among the scene's events.
 * @property {number} t
 * @property {number} sent
 * @property {string} text
 * @property {string} [speaker]
 * @property {number[]} [typed] When each UTF-16 unit was typed.
 */

export class Recording {
  /** @type {Utterance[]} */
  utterances = [];
  /**
   * The mentions that have a place in an utterance, by their index among the events. Any other is left as it is.
   * @type {Map<number, Label>}
   */
  mentions = new Map();

  /** @param {Source} scene */
  constructor(scene) {
    this.scene = scene;
    this.events = scene.events ?? [];
    let taken = 0;
    for (const [index, event] of this.events.entries()) {
      if (event.type === "utterance") {
        const { sent, typed } = /** @type {Partial<Utterance>} */ (event);
        const timing = {
          sent: Number.isFinite(sent) ? Number(sent) : event.t,
          typed: Array.isArray(typed) ? typed : [],
        };
        this.utterances.push({ index, t: event.t, text: event.text, speaker: event.speaker ?? undefined, ...timing });
        taken = 0;
      }
      const label = event.type === "mention" && this.#labelOf(event, taken);
      if (!label) continue;
      this.mentions.set(index, label);
      taken = label.end;
    }
  }

  /**
   * @param {Mention & { proposed?: boolean }} mention
   * @param {number} taken Where the utterance's previous label ends.
   * @returns {Label | undefined}
   */
  #labelOf(mention, taken) {
    const said = this.utterances.at(-1)?.text;
    if (!mention.text || said === undefined) return undefined;
    const start = mention.start ?? said.indexOf(mention.text, taken);
    if (start < taken || !said.startsWith(mention.text, start)) return undefined;
    const { ids, either = false, tags = [], proposed = false } = mention;
    const span = { utterance: this.utterances.length - 1, start, end: start + mention.text.length };
    return { ...span, ids, either, tags, proposed, confirmed: true };
  }

  /** The labels that the scene itself holds. */
  get labels() {
    return [...this.mentions.values(), ...(this.scene.declined ?? [])].sort(bySpan);
  }

  /** @param {import("./labels.js").Span} span */
  textOf({ utterance, start, end }) {
    return this.utterances[utterance].text.slice(start, end);
  }

  /**
   * When an expression began to be typed or said.
   * @param {{ utterance: number, start: number }} span
   */
  timeOf({ utterance, start }) {
    const { typed, t } = this.utterances[utterance];
    return Number.isFinite(typed?.[start]) ? Number(typed?.[start]) : t;
  }

  /**
   * The scene with the confirmed labels as its mentions. Everything else in it is kept.
   * @param {Label[]} labels
   * @returns {Source}
   */
  withLabels(labels) {
    /** @type {SceneEvent[]} */
    const events = [];
    const originals = [...this.mentions];
    const waiting = labels.filter((label) => label.confirmed).map((label) => this.#mentionOf(label, originals));
    let utterance = -1;
    /**
     * @param {SceneEvent | undefined} next
     * @param {number} index
     */
    const placeMentionsBefore = (next, index) => {
      while (waiting[0]?.utterance === utterance) {
        const { event, after } = waiting[0];
        if (next && next.type !== "utterance" && (next.t - event.t || index - after) < 0) return;
        events.push({ ...event, t: Math.max(events.at(-1)?.t ?? 0, Math.min(event.t, next?.t ?? event.t)) });
        waiting.shift();
      }
    };
    for (const [index, event] of this.events.entries()) {
      if (this.mentions.has(index)) continue;
      placeMentionsBefore(event, index);
      events.push(event);
      if (event.type === "utterance") utterance++;
    }
    placeMentionsBefore(undefined, 0);
    const declined = labels.filter((label) => !label.confirmed);
    return { ...this.scene, events, declined: declined.length > 0 ? declined : undefined };
  }

  /**
   * The label as an event, and the index of the event that it should not come before.
   * @param {Label} label
   * @param {[number, Label][]} originals
   */
  #mentionOf(label, originals) {
    const { utterance, start, ids, either, tags, proposed } = label;
    const [after = -1, before] = originals.find(([, original]) => sameSpan(original, label)) ?? [];
    const original = /** @type {SceneEvent | undefined} */ (this.events[after]);
    if (original && JSON.stringify(before) === JSON.stringify(label)) return { utterance, after, event: original };
    const { speaker } = this.utterances[utterance];
    const place = { t: original?.t ?? this.timeOf(label), speaker, text: this.textOf(label), start };
    const event = {
      ...original,
      type: /** @type {const} */ ("mention"),
      ...place,
      ids,
      either,
      tags,
      proposed,
      confirmed: true,
    };
    return { utterance, after, event };
  }
}
