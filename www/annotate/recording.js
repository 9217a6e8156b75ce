// A scene as the page works on it: its mentions become labels, and labels become mentions again.

import { mentionTime } from "../../js/tangram.js";
import { bySpan, isMention, sameReferent, sameSpan } from "./labels.js";

/** @import { Scene, SceneEvent, SceneObject } from "../../pkg/scene.js" */
/** @import { Label, Span } from "./labels.js" */

/**
 * A scene, with the fields that a study's export and this page add.
 * @typedef {Scene & { goal?: { objects: SceneObject[] } | null, outcome?: string | null, declined?: Label[],
 *   sound?: { speaker: string, file: string }[], duration?: number, transcript?: number }} Source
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
 * @property {number} sent Of speech, when it ended.
 * @property {number} shown When it comes into the replay: a message when it is sent, and speech when it begins.
 * @property {boolean} spoken
 * @property {string} text
 * @property {string} [speaker]
 * @property {number[]} [typed] When each UTF-16 unit was typed, or began to be said.
 */

/**
 * A mention belongs to the latest utterance. If another has begun while its own is still being said, its own is
 * repeated before it, with its index among the utterances in `resumes`.
 * @typedef {Extract<SceneEvent, { type: "utterance" }> & { resumes?: number }} UtteranceEvent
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

/**
 * @param {UtteranceEvent} event
 * @param {number} index
 * @returns {Utterance}
 */
function utteranceOf(event, index) {
  const { t, text, speaker } = event;
  const given = /** @type {Partial<Utterance>} */ (event);
  const sent = Number.isFinite(given.sent) ? Number(given.sent) : t;
  const typed = Array.isArray(given.typed) ? given.typed : [];
  const spoken = given.spoken === true;
  return { index, t, text, speaker: speaker ?? undefined, sent, typed, spoken, shown: spoken ? t : sent };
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
  /**
   * For each mention and each repeated utterance, by its index among the events, the utterance that it belongs to.
   * @type {Map<number, number>}
   */
  #owners = new Map();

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
    /** @type {Label[][]} */
    const siblings = [];
    let latest = -1;
    for (const [index, event] of this.events.entries()) {
      if (event.type === "utterance") {
        const { resumes = -1 } = /** @type {UtteranceEvent} */ (event);
        if (this.utterances[resumes]) this.#owners.set(index, resumes);
        else this.utterances.push(utteranceOf(event, index));
        latest = this.#owners.get(index) ?? this.utterances.length - 1;
        siblings[latest] ??= [];
      }
      if (event.type !== "mention") continue;
      this.#owners.set(index, latest);
      if (!event.text) continue;
      const span = this.#spanOf(latest, event.text, event.start, siblings[latest] ?? []);
      if (span) {
        const label = labelOf(event, span);
        this.mentions.set(index, label);
        siblings[latest].push(label);
      } else this.unplaced++;
    }
  }

  /**
   * Where words stand in an utterance. Without `start`, that is after the earlier mentions if it can be.
   * @param {number} utterance
   * @param {string} words
   * @param {number | null | undefined} start
   * @param {Span[]} siblings The utterance's earlier mentions.
   * @returns {Span | undefined}
   */
  #spanOf(utterance, words, start, siblings) {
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
   * An expression's time in the scene. People talk over each other, so the next utterance sets speech no limit.
   * @param {{ utterance: number, start: number }} span
   */
  timeOf({ utterance, start }) {
    const { typed, t, spoken } = this.utterances[utterance];
    const firstTyped = Number.isFinite(typed?.[start]) ? typed?.[start] : undefined;
    return mentionTime(firstTyped, t, spoken ? undefined : this.utterances[utterance + 1]?.t);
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
    const waiting = added.map((label) => {
      const { spoken } = this.utterances[label.utterance];
      return { label, spoken, t: this.timeOf(label), after: spoken ? -1 : this.#indexBefore(label) };
    });
    if (waiting.some(({ spoken }) => spoken)) waiting.sort((a, b) => a.t - b.t);
    let [begun, latest] = [-1, -1];
    /**
     * @param {SceneEvent} mention
     * @param {number} utterance
     */
    const addMention = (mention, utterance) => {
      if (utterance !== latest) events.push(this.#resumed(utterance, mention.t));
      events.push(mention);
      latest = utterance;
    };
    /**
     * @param {SceneEvent | undefined} next
     * @param {number} index
     */
    const addMentionsBefore = (next, index) => {
      while (waiting[0]?.label.utterance <= begun) {
        const { label, spoken, t, after } = waiting[0];
        const canWait = next && (spoken || next.type !== "utterance");
        if (canWait && (next.t < t || index <= after)) return;
        addMention(this.#mentionOf(label, Math.max(events.at(-1)?.t ?? 0, t)), label.utterance);
        waiting.shift();
      }
    };
    for (const [index, event] of this.events.entries()) {
      const owner = this.#owners.get(index);
      if (event.type === "utterance" && owner !== undefined) continue;
      addMentionsBefore(event, index);
      const original = this.mentions.get(index);
      const label = original && mentions.find((label) => sameSpan(label, original));
      if (owner === undefined) events.push(event);
      else if (!original) addMention(event, owner);
      else if (label) addMention(this.#revised(/** @type {MentionEvent} */ (event), original, label), owner);
      if (event.type === "utterance") latest = ++begun;
    }
    addMentionsBefore(undefined, 0);
    const declined = labels.filter((label) => !isMention(label));
    return { ...this.scene, events, declined: declined.length > 0 ? declined : undefined };
  }

  /**
   * @param {number} utterance
   * @param {number} t
   * @returns {UtteranceEvent}
   */
  #resumed(utterance, t) {
    const { speaker, text } = this.utterances[utterance];
    return { type: "utterance", t, speaker, text, resumes: utterance };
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
