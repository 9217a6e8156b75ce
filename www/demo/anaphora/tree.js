// The tree runs down the page, a bunsetsu to a row, so that it fits a phone and an arrow can cross sentences.

import { html, svg } from "../../shared/elements.js";
import { gapButton } from "./filled.js";

/** @import { Gap, Passage } from "./gaps.js" */

/** @typedef {{ from: number, to: number, selected?: boolean }} Arc Heights in pixels. */

const ROW = 30;
const BETWEEN_SENTENCES = 16;
/** The width on each side of the rows, in the drawing's own units. */
const GUTTER = 100;
/** Of a long text, this many sentences on each side of the selected gap are drawn. */
const NEARBY = 8;

/**
 * @param {Passage} passage
 * @param {Gap | undefined} selected
 */
export function treeDrawing({ phrases, gaps }, selected) {
  const middle = selected ? phrases[selected.phrase].sentence : 0;
  /** @type {Map<number | Gap | undefined, number>} */
  const heights = new Map();
  const rows = html("div", { class: "tree-rows" });
  let height = 0;
  const addRow = (/** @type {number | Gap} */ key, /** @type {HTMLElement} */ row) => {
    row.style.top = `${height}px`;
    heights.set(key, height + ROW / 2);
    rows.append(row);
    height += ROW;
  };

  phrases.forEach(({ text, sentence }, index) => {
    if (Math.abs(sentence - middle) > NEARBY) return;
    if (height > 0 && phrases[index - 1].sentence !== sentence) height += BETWEEN_SENTENCES;
    for (const gap of gaps) if (gap.phrase === index) addRow(gap, gapButton(gap, selected));
    addRow(index, html("div", { class: index === selected?.source ? "phrase source" : "phrase", title: text }, text));
  });

  /** @type {(from: number | Gap, to: number | undefined) => Arc[]} */
  const arc = (start, end) => {
    const [from, to] = [heights.get(start), heights.get(end)];
    return from === undefined || to === undefined ? [] : [{ from, to, selected: start === selected }];
  };
  const toAntecedents = gaps.flatMap((gap) => arc(gap, gap.source));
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
