import { html } from "../../shared/elements.js";

/** @import { Gap, Passage } from "./gaps.js" */

/**
 * @param {Gap} gap
 * @param {Gap | undefined} selected
 */
export function gapButton(gap, selected) {
  const kind = gap.source === undefined ? "gap outside" : "gap";
  return html(
    "button",
    { type: "button", class: kind, "data-gap": gap.index, "aria-pressed": `${gap === selected}` },
    gap.filler,
  );
}

/**
 * The text with a button in each gap, and the selected gap's antecedent marked.
 * @param {Passage} passage
 * @param {Gap | undefined} selected
 */
export function filledText({ text, gaps }, selected) {
  const fragment = new DocumentFragment();
  const { start = 0, end = 0 } = selected?.argument.antecedent ?? {};
  let written = 0;
  const writeUpTo = (/** @type {number} */ limit) => {
    const [from, to] = [start, end].map((offset) => Math.min(Math.max(offset, written), limit));
    const marked = from < to ? html("mark", {}, text.slice(from, to)) : "";
    fragment.append(text.slice(written, from), marked, text.slice(to, limit));
    written = limit;
  };
  for (const gap of gaps) {
    writeUpTo(gap.at);
    fragment.append(gapButton(gap, selected));
  }
  writeUpTo(text.length);
  return fragment;
}
