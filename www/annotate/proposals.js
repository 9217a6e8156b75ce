// The resolver's first pass: each expression is resolved at the time that it will have in the saved scene.

import { Dialogue } from "../../js/index.js";
import { spansOverlap } from "../../js/tangram.js";
import { isMention, withGuesses } from "./labels.js";

/** @import { Label } from "./labels.js" */
/** @import { Recording } from "./recording.js" */

/** The longest that the page is kept from drawing. */
const SLICE_MS = 6;

export class Proposer {
  #recording;
  /** @type {Label[] | undefined} */
  #found;
  #sliceEnds = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    this.#recording = recording;
  }

  /**
   * A proposal for each expression, settled ones too, which an undo may open again. Earlier answers are the
   * confirmed ones where there are any, so a correction carries over to the それ after it.
   * @param {Label[]} labels
   * @param {AbortSignal} signal
   * @returns {Promise<Label[]>}
   */
  async propose(labels, signal) {
    const recording = this.#recording;
    const { events, utterances, mentions } = recording;
    const dialogue = new Dialogue({ objects: recording.scene.objects });
    try {
      this.#found ??= await this.#findExpressions(signal);
      const history = new Set(withGuesses(labels, this.#found));
      const expressions = new Set([...this.#found, ...history]);
      const cues = [
        ...utterances.map(({ t }, utterance) => ({ utterance, start: 0, t, label: null })),
        ...[...expressions].map((label) => ({ ...label, t: recording.timeOf(label), label })),
      ];
      cues.sort((a, b) => a.t - b.t || a.utterance - b.utterance || a.start - b.start);

      const proposals = [];
      let [next, latest] = [0, -1];
      for (const { utterance, t, label } of cues) {
        const { index, text: said, speaker } = utterances[utterance];
        for (; next < events.length && (events[next].t - t || next - index) < 0; next++) {
          if (events[next].type !== "utterance" && !mentions.has(next)) dialogue.push(events[next]);
          if (next % 128 === 0) await this.#breathe(signal);
        }
        // Speech goes on after another has begun to talk, and an expression is read with the latest utterance.
        if (utterance !== latest) dialogue.push({ type: "utterance", t, text: said, speaker });
        latest = utterance;
        if (!label) continue;
        const [text, start] = [recording.textOf(label), label.start];
        const { ids, probability } = isMention(label) ? label : dialogue.resolve(text, { now: t, speaker, start });
        if (!isMention(label)) proposals.push({ ...label, ids, probability });
        if (history.has(label)) dialogue.push({ type: "mention", t, ids, either: label.either, text, speaker, start });
        await this.#breathe(signal);
      }
      return proposals;
    } finally {
      dialogue.free();
    }
  }

  /** @param {AbortSignal} signal */
  async #findExpressions(signal) {
    const { scene, changes, utterances } = this.#recording;
    const dialogue = new Dialogue({ objects: scene.objects });
    let next = 0;
    /** @type {Label[]} */
    const found = [];
    try {
      for (const [utterance, { text, index }] of utterances.entries()) {
        // The labels of the objects that are there are words too.
        for (; changes[next]?.index < index; next++) dialogue.push(changes[next]);
        /** @type {Label[]} */
        const siblings = [];
        for (const { start, end, tags } of dialogue.findExpressions(text)) {
          const label = { utterance, start, end, ids: [], either: false, tags, proposed: true, confirmed: false };
          const [isTaken] = spansOverlap([label], siblings);
          if (!isTaken) siblings.push(label);
        }
        found.push(...siblings);
        await this.#breathe(signal);
      }
    } finally {
      dialogue.free();
    }
    return found;
  }

  /** @param {AbortSignal} signal */
  async #breathe(signal) {
    if (performance.now() >= this.#sliceEnds) {
      // Not a timer, which would wait 4 ms each time, and far longer in a background tab.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resume) => {
        port1.onmessage = resume;
        port2.postMessage(null);
      });
      port1.close();
      this.#sliceEnds = performance.now() + SLICE_MS;
    }
    signal.throwIfAborted();
  }
}
