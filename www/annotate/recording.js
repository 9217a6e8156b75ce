// A scene as the page works on it: its mentions become labels, and labels become mentions again.

import { mentionTime } from "../../js/tangram.js";
import { bySpan, isMention, sameReferent, sameSpan } from "./labels.js";

/** @import { Scene, SceneEvent, SceneObject } from "../../pkg/scene.js" */
/** @import { Label, Span } from "./labels.js" */

/**
 * A scene, with the fields that a study's export and this page add.
 * @typedef {Scene & { goal?: { objects: SceneObject[] } | null, outcome?: string | null, declined?: Label[] }} Source
 */

/**
 * @typedef {object} Provenance
 * @property {boolean} [proposed]
 * @property {boolean} [confirmed]
 * @property {string[]} [annotators]
 */

/** @typedef {Extract<SceneEvent, { type: "mention" }> & Provenance} MentionEvent */

/**
 * @typedef {object} Utterance
 * @property {number} index Among the scene's events.
 * @property {number} t
 * @property {number} sent
 * @property {string} text
 * @property {string} [speaker]
 * @property {number[]} [typed] When each UTF-16 unit was typed.
 */

/**
 * @param {MentionEvent} mention
 * @param {Span} span
 * @returns {Label}
 */
function labelOf({ ids, either = false, tags = [], proposed = false, confirmed }, span) {
  const state = confirmed === false ? { confirmed, recorded: true } : { confirmed: true };
  return { ...span, ids, either, tags, proposed, ...state };
}

export class Recording {
  /** @type {Utterance[]} */
  utterances = [];
  /**
   * The mentions that have a place in an utterance, by their index among the events. Any other is left as it is.
   * @type {Map<number, Label>}
   */
  mentions = new Map();
  /** How many mentions have words but no place: the words are not in their utterance, or another mention has them. */
  unplaced = 0;

  /** @param {Source} scene */
  constructor(scene) {
    this.scene = scene;
    this.events = scene.events ?? [];
    /** The events that add, remove or alter an object, each with its index among all the events. */
    this.changes = this.events.flatMap((event, index) =>
      event.type === "add" || event.type === "remove" || event.type === "attributes" ? { ...event, index } : [],
    );
    const added = this.changes.flatMap((change) => (change.type === "add" ? change.object : []));
    /** Every object that is ever there, as it first appears. */
    this.allObjects = [...scene.objects, ...added];
    this.ids = [...new Set(this.allObjects.map(({ id }) => id))];
    /** @type {Label[]} */
    let siblings = [];
    for (const [index, event] of this.events.entries()) {
      if (event.type === "utterance") {
        const { sent, typed } = /** @type {Partial<Utterance>} */ (event);
        const timing = {
          sent: Number.isFinite(sent) ? Number(sent) : event.t,
          typed: Array.isArray(typed) ? typed : [],
        };
        this.utterances.push({ index, t: event.t, text: event.text, speaker: event.speaker ?? undefined, ...timing });
        siblings = [];
      }
      if (event.type !== "mention" || !event.text) continue;
      const span = this.#spanOf(event.text, event.start, siblings);
      if (span) {
        const label = labelOf(event, span);
        this.mentions.set(index, label);
        siblings.push(label);
      } else this.unplaced++;
    }
  }

  /**
   * Where words stand in the latest utterance. Without `start`, that is after the earlier mentions if it can be.
   * @param {string} words
   * @param {number | null | undefined} start
   * @param {Span[]} siblings The utterance's earlier mentions.
   * @returns {Span | undefined}
   */
  #spanOf(words, start, siblings) {
    const utterance = this.utterances.length - 1;
    const said = this.utterances[utterance]?.text ?? "";
    const taken = siblings.reduce((end, sibling) => Math.max(end, sibling.end), 0);
    const starts = typeof start === "number" ? [start] : [said.indexOf(words, taken), said.indexOf(words)];
    return starts
      .filter((start) => start >= 0 && said.startsWith(words, start))
      .map((start) => ({ utterance, start, end: start + words.length }))
      .find((span) => !siblings.some((sibling) => sameSpan(sibling, span)));
  }

  /** The labels that the scene itself holds. */
  get labels() {
    return [...this.mentions.values(), ...(this.scene.declined ?? [])].sort(bySpan);
  }

  /**
   * The objects that there are after the first `count` changes, each in its first place.
   * @param {number} count
   */
  objectsAfter(count) {
    const objects = new Map(this.scene.objects.map((object) => [object.id, object]));
    for (const change of this.changes.slice(0, count)) {
      if (change.type === "add") objects.set(change.object.id, change.object);
      else if (change.type === "remove") objects.delete(change.id);
      else objects.set(change.id, { ...objects.get(change.id), id: change.id, attributes: change.attributes });
    }
    return [...objects.values()];
  }

  /**
   * How many of the changes come before an expression.
   * @param {{ utterance: number, start: number }} span
   */
  changesBefore(span) {
    if (this.changes.length === 0) return 0;
    const mention = [...this.mentions].find(([, it]) => it.utterance === span.utterance && it.start === span.start);
    const [t, index] = mention
      ? [this.events[mention[0]].t, mention[0]]
      : [this.timeOf(span), this.utterances[span.utterance].index];
    return this.changes.filter((change) => (change.t - t || change.index - index) < 0).length;
  }

  /**
   * The objects that an expression can refer to.
   * @param {Span} span
   */
  objectsFor(span) {
    return this.objectsAfter(this.changesBefore(span));
  }

  /** @param {Span} span */
  textOf({ utterance, start, end }) {
    return this.utterances[utterance].text.slice(start, end);
  }

  /**
   * An expression's time in the scene.
   * @param {{ utterance: number, start: number }} span
   */
  timeOf({ utterance, start }) {
    const { typed, t } = this.utterances[utterance];
    const firstTyped = Number.isFinite(typed?.[start]) ? typed?.[start] : undefined;
    return mentionTime(firstTyped, t, this.utterances[utterance + 1]?.t);
  }

  /**
   * The scene with these labels as its mentions. Everything else in it is kept.
   * @param {Label[]} labels
   * @returns {Source}
   */
  withLabels(labels) {
    /** @type {SceneEvent[]} */
    const events = [];
    const mentions = labels.filter(isMention);
    const originals = [...this.mentions.values()];
    const added = mentions.filter((label) => !originals.some((original) => sameSpan(original, label)));
    const waiting = added.map((label) => ({ label, t: this.timeOf(label), after: this.#indexBefore(label) }));
    let utterance = -1;
    /**
     * @param {SceneEvent | undefined} next
     * @param {number} index
     */
    const addMentionsBefore = (next, index) => {
      while (waiting[0]?.label.utterance === utterance) {
        const { label, t, after } = waiting[0];
        if (next && next.type !== "utterance" && (next.t < t || index <= after)) return;
        events.push(this.#mentionOf(label, Math.max(events.at(-1)?.t ?? 0, t)));
        waiting.shift();
      }
    };
    for (const [index, event] of this.events.entries()) {
      addMentionsBefore(event, index);
      const original = this.mentions.get(index);
      const label = original && mentions.find((label) => sameSpan(label, original));
      if (!original) events.push(event);
      else if (label) events.push(this.#revised(/** @type {MentionEvent} */ (event), original, label));
      if (event.type === "utterance") utterance++;
    }
    addMentionsBefore(undefined, 0);
    const declined = labels.filter((label) => !isMention(label));
    return { ...this.scene, events, declined: declined.length > 0 ? declined : undefined };
  }

  /**
   * The index of the scene's last mention of earlier words, or -1.
   * @param {Span} span
   */
  #indexBefore(span) {
    return [...this.mentions].findLast(([, original]) => bySpan(original, span) < 0)?.[0] ?? -1;
  }

  /**
   * One of the scene's mentions, as the annotator has left it.
   * @param {MentionEvent} event
   * @param {Label} original
   * @param {Label} label
   * @returns {MentionEvent}
   */
  #revised(event, original, label) {
    const sameTags = original.tags.toSorted().join() === label.tags.toSorted().join();
    if (original.confirmed !== label.confirmed || !sameReferent(original, label) || !sameTags) {
      // They confirmed what it said before.
      const { annotators: _, ...others } = event;
      return { ...others, ...this.#mentionOf(label, event.t), speaker: event.speaker };
    }
    // Words that are said twice are found by the mentions before them, which may have gone.
    const isFirst = this.utterances[label.utterance].text.indexOf(this.textOf(label)) === label.start;
    return isFirst ? event : { ...event, start: label.start };
  }

  /**
   * @param {Label} label
   * @param {number} t
   * @returns {MentionEvent}
   */
  #mentionOf(label, t) {
    const { utterance, start, ids, either, tags, proposed } = label;
    const { speaker } = this.utterances[utterance];
    return {
      type: "mention",
      t,
      speaker,
      text: this.textOf(label),
      start,
      ids,
      either,
      tags,
      proposed,
      confirmed: true,
    };
  }
}
