import { html } from "../../shared/elements.js";

/** @import { Gap, Passage } from "./gaps.js" */

/**
 * The text with a button for each gap before its predicate, and the selected gap's antecedent marked.
 * @param {Passage} passage
 * @param {Gap | undefined} selected
 */
export function filledText({ text, phrases, gaps }, selected) {
  const fragment = new DocumentFragment();
  const { start = 0, end = 0 } = selected?.argument.antecedent ?? {};
  let written = 0;
  const writeUpTo = (/** @type {number} */ limit) => {
    const [from, to] = [start, end].map((offset) => Math.min(Math.max(offset, written), limit));
    const marked = from < to ? html("mark", {}, text.slice(from, to)) : "";
    fragment.append(text.slice(written, from), marked, text.slice(to, limit));
    written = limit;
  };
  gaps.forEach((gap, index) => {
    writeUpTo(phrases[gap.phrase].start);
    const kind = gap.source === undefined ? "gap outside" : "gap";
    const attributes = { type: "button", class: kind, "data-gap": index, "aria-pressed": `${gap === selected}` };
    fragment.append(html("button", attributes, gap.filler));
  });
  writeUpTo(text.length);
  return fragment;
}
