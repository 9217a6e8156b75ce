// The tree runs down the page, a bunsetsu to a row, so that it fits a phone and an arrow can cross sentences.

import { html, svg } from "../../shared/elements.js";
import { answerButton } from "./filled.js";

/** @import { Answer, Passage } from "./passage.js" */

/** @typedef {{ from: number, to: number, selected?: boolean }} Arc Heights in pixels. */

const ROW = 30;
/** Enough for a finger. */
const BUTTON_ROW = 44;
const BETWEEN_SENTENCES = 16;
/** The width on each side of the rows, in the drawing's own units. */
const GUTTER = 100;
/** Of a long text, this many sentences on each side of the selected answer are drawn. */
const NEARBY = 8;

/**
 * @param {Passage} passage
 * @param {Answer | undefined} selected
 */
export function treeDrawing({ phrases, answers }, selected) {
  const middle = selected ? phrases[selected.phrase].sentence : 0;
  /** @type {Map<number | Answer | undefined, number>} */
  const heights = new Map();
  const rows = html("div", { class: "tree-rows" });
  let height = 0;
  const addRow = (/** @type {number | Answer} */ key, /** @type {HTMLElement} */ row, size = ROW) => {
    row.style.top = `${height}px`;
    heights.set(key, height + size / 2);
    rows.append(row);
    height += size;
  };

  phrases.forEach(({ text, sentence }, index) => {
    if (Math.abs(sentence - middle) > NEARBY) return;
    if (height > 0 && phrases[index - 1].sentence !== sentence) height += BETWEEN_SENTENCES;
    for (const answer of answers) {
      if (answer.phrase === index && "argument" in answer) addRow(answer, answerButton(answer, selected), BUTTON_ROW);
    }
    const isChosen = selected !== undefined && "link" in selected && selected.phrase === index;
    const kind = index === selected?.source ? "phrase source" : isChosen ? "phrase chosen" : "phrase";
    addRow(index, html("div", { class: kind, title: text }, text));
  });

  /** @type {(from: number | Answer, to: number | undefined, isSelected?: boolean) => Arc[]} */
  const arc = (start, end, isSelected) => {
    const [from, to] = [heights.get(start), heights.get(end)];
    return from === undefined || to === undefined ? [] : [{ from, to, selected: isSelected }];
  };
  const toAntecedents = answers.flatMap((one) => arc("link" in one ? one.phrase : one, one.source, one === selected));
  const toHeads = phrases.flatMap(({ head }, index) => arc(index, head));
  rows.style.height = `${height}px`;
  return [gutter("antecedents", toAntecedents, height), rows, gutter("heads", toHeads, height)];
}

/**
 * Arrows that leave from the left edge and return to it. The style sheet mirrors those on the other side.
 * @param {string} name
 * @param {Arc[]} arcs
 * @param {number} height
 */
function gutter(name, arcs, height) {
  const paths = arcs.map(({ from, to, selected }) => {
    const span = Math.abs(to - from);
    // Longer arcs reach further out, and never past the edge.
    const reach = (1.3 * GUTTER * span) / (span + 3 * ROW);
    const [start, end] = [from + Math.sign(to - from) * 4, to - Math.sign(to - from) * 3];
    const d = `M2 ${start}C${reach} ${start} ${reach} ${end} 3 ${end}m7 -4l-7 4l7 4`;
    return svg("path", { d, class: selected ? "selected" : undefined });
  });
  const box = { class: name, height, viewBox: `0 0 ${GUTTER} ${height}`, preserveAspectRatio: "none" };
  return svg("svg", { ...box, "aria-hidden": "true" }, ...paths);
}
