// The network for the expression, and each word's fit to the likeliest answers.

import { html, svg } from "../../shared/elements.js";
import { glyphs } from "../pieces.js";
import { words } from "../texts.js";
import { meter, table } from "../widgets.js";

/** @import { Resolution, SceneObject, WordFactor } from "../../../pkg/scene.js" */

const MOST_CANDIDATES = 3;
const WIDTH = 380;
const ROW = 28;
/** The left edge and the width of each column of nodes. */
const COLUMNS = { D: [1, 78], X: [101, 78], C: [203, 78], W: [301, 78] };
const LONGEST_LABEL = 11;

/**
 * @param {Resolution} resolution
 * @param {SceneObject[]} objects
 */
export function networkPanel({ candidates, explanation }, objects) {
  // A word without text is one that the grammar supplied, such as the unmarked number.
  const factors = explanation?.words.filter(({ text }) => text) ?? [];
  const rows = candidates
    .map(({ ids, probability }, index) => [
      ids.length > 0 ? glyphs(ids, objects) : words().none,
      ...factors.map(({ fits }) => (ids.length > 0 ? fitCell(fits[index] ?? 0) : "")),
      meter(probability),
    ])
    .slice(0, MOST_CANDIDATES);
  const headings = [words().candidate, ...factors.map(({ text }) => text), words().posterior];
  return [diagram(factors, explanation?.graph || words().network), table(headings, rows)];
}

/** @param {number} fit */
function fitCell(fit) {
  const cell = html("span", { class: "fit" }, fit.toFixed(2));
  cell.style.setProperty("--share", fit.toFixed(2));
  return cell;
}

/**
 * The domain D gives the referent X; both give each concept C, which gives its word W.
 * @param {WordFactor[]} factors
 * @param {string} graph
 */
function diagram(factors, graph) {
  const height = Math.max(factors.length, 3) * ROW;
  const middle = height / 2;
  const parts = [
    edge("D", middle, "X", middle),
    node("D", middle, words().nodes.domain),
    node("X", middle, words().nodes.referent),
  ];
  factors.forEach(({ text, concepts }, index) => {
    const y = middle + (index - (factors.length - 1) / 2) * ROW;
    parts.unshift(edge("D", middle, "C", y, y > middle ? 1 : -1), edge("X", middle, "C", y), edge("C", y, "W", y));
    parts.push(node("C", y, concepts.join(" ")), node("W", y, text));
  });
  return svg(
    "svg",
    { class: "diagram", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": graph },
    ...parts,
  );
}

/**
 * @param {keyof typeof COLUMNS} column
 * @param {number} y
 * @param {string} label
 */
function node(column, y, label) {
  const [x, width] = COLUMNS[column];
  const box = svg("rect", { x, y: y - 11, width, height: 22, rx: 11 });
  // A kana or kanji is as wide as two letters.
  const length = label.replace(/[^ -~]/gu, "mm").length;
  const fit = length > LONGEST_LABEL ? { textLength: width - 10, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("g", { class: `node ${column}` }, box, svg("text", { x: x + width / 2, y, ...fit }, label));
}

/**
 * @param {keyof typeof COLUMNS} from
 * @param {number} fromY
 * @param {keyof typeof COLUMNS} to
 * @param {number} toY
 * @param {number} [around] Passes over (-1) or under (1) the node between the two.
 */
function edge(from, fromY, to, toY, around = 0) {
  const [start, end] = [COLUMNS[from][0] + COLUMNS[from][1], COLUMNS[to][0]];
  const over = fromY + around * Math.max(26, Math.abs(toY - fromY) + 12);
  const curve = around
    ? `M${start - 20} ${fromY + around * 11}C${start} ${over} ${end - 30} ${over} ${end} ${toY}`
    : `M${start} ${fromY}C${start + 12} ${fromY} ${end - 16} ${toY} ${end} ${toY}m-5 -3l5 3l-5 3`;
  return svg("path", { class: "edge", d: curve });
}
