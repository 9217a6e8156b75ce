// The chat, with its expressions marked. Selecting words in it starts a label.

import { button, byId, html, icon } from "../shared/elements.js";
import { referentOf, sameSpan } from "./labels.js";
import { clockOf } from "./player.js";
import { countUpTo } from "./replay.js";

/** @import { Label, Span } from "./labels.js" */
/** @import { Utterance } from "./recording.js" */

/** A finger moves a selection's handles without pointer events; this long at rest, it is done. */
const SETTLE_MS = 700;
/** Drawing another screenful of chat costs several times more than the board, so it does not follow every frame. */
const FOLLOW_MS = 250;
const PENCIL = "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3";

/**
 * The colour and side of each utterance's speaker: the solver's, or whoever's speaks first, and the others'.
 * @param {Utterance[]} utterances
 */
export function sidesOf(utterances) {
  const isStudy = utterances.some(({ speaker }) => speaker === "operator");
  const first = isStudy ? "solver" : utterances[0]?.speaker;
  return utterances.map(({ speaker }) => (speaker === first ? "first" : "second"));
}

export class Transcript {
  element = byId("transcript", HTMLOListElement);
  #rows;
  #sentTimes;
  #sent = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #following;
  #actions;

  /**
   * @param {Utterance[]} utterances
   * @param {number} start The time that the clock shows as 0:00.
   * @param {{ select(span: Span): void, open(span: Span): void, seek(t: number): void,
   *   correct?(utterance: Utterance): void }} actions
   * @param {AbortSignal} signal
   */
  constructor(utterances, start, actions, signal) {
    const sides = sidesOf(utterances);
    this.#actions = actions;
    this.#sentTimes = utterances.map(({ shown }) => ({ t: shown }));
    this.#rows = utterances.map((utterance, index) => {
      const { speaker = "", shown, text } = utterance;
      const role = ["solver", "operator"].includes(speaker) ? speaker : undefined;
      const name = html("span", { class: "speaker", "data-text": role }, speaker);
      const time = html("button", { type: "button", class: "sent", tabindex: index > 0 && -1 }, clockOf(shown - start));
      time.addEventListener("click", () => actions.seek(shown));
      const words = html("p", { class: "words" }, text);
      const head = html("div", {}, name, time);
      const pencil = { class: "sent pencil", tabindex: -1, "data-label": "correctLine" };
      if (actions.correct) head.append(button(pencil, () => actions.correct?.(utterance), icon(PENCIL)));
      const item = html("li", { class: `message ${sides[index]}` }, head, words);
      return { item, words, text, drawn: "" };
    });
    this.element.replaceChildren(...this.#rows.map(({ item }) => item));
    this.element.scrollTop = 0;
    this.#watchSelection(signal);
    signal.addEventListener("abort", () => clearTimeout(this.#following));
  }

  /**
   * @param {Label[]} labels In order.
   * @param {Label | undefined} current
   */
  mark(labels, current) {
    /** @type {Label[][]} */
    const byRow = this.#rows.map(() => []);
    for (const label of labels) byRow[label.utterance].push(label);
    for (const [index, row] of this.#rows.entries()) {
      const marks = byRow[index].map((label) => ({
        label,
        class: `${label.confirmed ? "confirmed" : "open"}${current && sameSpan(label, current) ? " current" : ""}`,
      }));
      // Only what has changed, so that a selection being made elsewhere survives.
      const drawn = JSON.stringify(marks.map((it) => [it.label.start, it.label.end, it.class, referentOf(it.label)]));
      if (drawn === row.drawn) continue;
      row.drawn = drawn;
      row.words.replaceChildren(...this.#marked(row.text, 0, row.text.length, marks));
    }
  }

  /**
   * A stretch of a message with its marks. One that lies within another is drawn there, and one that crosses the end
   * of another is drawn in two parts.
   * @param {string} text
   * @param {number} from
   * @param {number} to
   * @param {{ label: Label, class: string }[]} marks
   * @returns {(Node | string)[]}
   */
  #marked(text, from, to, marks) {
    const nodes = [];
    const outerFirst = marks.toSorted((a, b) => a.label.start - b.label.start || b.label.end - a.label.end);
    let done = from;
    for (const [place, { label, class: classes }] of outerFirst.entries()) {
      const [start, end] = [Math.max(label.start, done), Math.min(label.end, to)];
      if (start >= end) continue;
      const inner = outerFirst.slice(place + 1).filter((other) => other.label.start < end);
      const attributes = { class: classes, "data-referent": end === label.end && referentOf(label) };
      const mark = html("mark", attributes, ...this.#marked(text, start, end, inner));
      mark.addEventListener("click", (event) => event.target === mark && this.#actions.open(label));
      nodes.push(text.slice(done, start), mark);
      done = end;
    }
    return [...nodes, text.slice(done, to)];
  }

  /**
   * @param {number} t
   * @param {boolean} follow
   */
  showTime(t, follow) {
    const sent = countUpTo(this.#sentTimes, t);
    if (sent === this.#sent) return;
    // One line at the present, because restyling every message that is passed makes scrubbing stutter.
    this.#rows[this.#sent - 1]?.item.classList.remove("latest");
    this.#rows[sent - 1]?.item.classList.add("latest");
    this.#sent = sent;
    if (follow) this.#following ??= setTimeout(() => this.reveal(Math.max(this.#sent - 1, 0)), FOLLOW_MS);
  }

  /**
   * Scrolls the list, and never the page, so that a message and its neighbours are in view.
   * @param {number} utterance
   */
  reveal(utterance) {
    clearTimeout(this.#following);
    this.#following = undefined;
    const [list, item] = [this.element, this.#rows[utterance].item];
    const [top, margin] = [item.offsetTop, list.clientHeight / 5];
    const lowest = top + item.offsetHeight + margin - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), top - margin);
  }

  /** @param {AbortSignal} signal */
  #watchSelection(signal) {
    let isPressed = false;
    /** @type {ReturnType<typeof setTimeout>} */
    let timer;
    const take = () => isPressed || signal.aborted || this.#takeSelection();
    /** @type {Record<string, () => void>} */
    const listeners = {
      mousedown() {
        isPressed = true;
      },
      mouseup() {
        isPressed = false;
        take();
      },
      selectionchange() {
        clearTimeout(timer);
        timer = setTimeout(take, SETTLE_MS);
      },
    };
    for (const [type, listener] of Object.entries(listeners)) document.addEventListener(type, listener, { signal });
  }

  #takeSelection() {
    const selection = getSelection();
    if (!selection || selection.isCollapsed) return;
    const utterance = this.#rows.findIndex(({ item }) => item.contains(selection.anchorNode));
    if (utterance < 0) return;
    const { words, text } = this.#rows[utterance];
    /** @type {(node: Node, offset: number) => number} */
    const offsetOf = (node, offset) => {
      const before = new Range();
      before.setStart(words, 0);
      before.setEnd(node, offset);
      return before.toString().length;
    };
    const range = selection.getRangeAt(0);
    const from = offsetOf(range.startContainer, range.startOffset);
    const selected = text.slice(from, offsetOf(range.endContainer, range.endOffset));
    if (!selected.trim()) return;
    const start = from + selected.length - selected.trimStart().length;
    selection.removeAllRanges();
    this.#actions.select({ utterance, start, end: start + selected.trim().length });
  }
}
