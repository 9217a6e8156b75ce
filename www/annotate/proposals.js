// The resolver's first pass: each expression is resolved as of the moment when it was typed.

import { Dialogue } from "../../js/index.js";
import { isMention, overlap, withGuesses } from "./labels.js";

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
      this.#found ??= await this.#findExpressions(dialogue, signal);
      const history = new Set(withGuesses(labels, this.#found));
      const cues = [
        ...utterances.map((_, utterance) => ({ utterance, start: 0, label: null })),
        ...[...new Set([...this.#found, ...history])].map((label) => ({ ...label, label })),
      ].map((cue) => ({ ...cue, t: recording.timeOf(cue) }));
      cues.sort((a, b) => a.t - b.t || a.utterance - b.utterance || a.start - b.start);

      const proposals = [];
      let [next, latest] = [0, -1];
      for (const { utterance, t, label } of cues) {
        const { index, text: said, speaker } = utterances[utterance];
        for (; next < events.length && (events[next].t - t || next - index) < 0; next++) {
          if (events[next].type !== "utterance" && !mentions.has(next)) dialogue.push(events[next]);
          if (next % 128 === 0) await this.#breathe(signal);
        }
        // Two people can type at once, and `start` counts in the latest utterance.
        if (latest !== utterance) dialogue.push({ type: "utterance", t, text: said, speaker });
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

  /**
   * @param {Dialogue} dialogue
   * @param {AbortSignal} signal
   */
  async #findExpressions(dialogue, signal) {
    /** @type {Label[]} */
    const found = [];
    for (const [utterance, { text }] of this.#recording.utterances.entries()) {
      for (const { start, end, tags } of dialogue.findExpressions(text)) {
        const label = { utterance, start, end, ids: [], either: false, tags, proposed: true, confirmed: false };
        if (!found.some((earlier) => overlap(earlier, label))) found.push(label);
      }
      await this.#breathe(signal);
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
