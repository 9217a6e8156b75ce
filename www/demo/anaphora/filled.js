import { html } from "../../shared/elements.js";
import { words } from "../texts.js";

/** @import { Answer, Passage } from "./passage.js" */

/**
 * @param {Answer} answer
 * @param {Answer | undefined} selected
 * @param {boolean} replacesPronouns
 */
export function answerButton(answer, selected, replacesPronouns = true) {
  const state = { type: "button", "data-answer": answer.index, "aria-pressed": `${answer === selected}` };
  if ("link" in answer) {
    const note = replacesPronouns ? undefined : `= ${answer.text}`;
    const label = html("span", { "data-note": note }, replacesPronouns ? answer.text : answer.pronoun);
    return html("button", { ...state, class: "pronoun" }, label);
  }
  const { person = 3 } = answer.argument;
  const label = html("span", { "data-note": words().personNotes[person] }, answer.text);
  return html("button", { ...state, class: `gap person-${person}` }, label);
}

/**
 * The text with a button for each answer, and with every mention of the selected one's referent marked.
 * @param {Passage} passage
 * @param {Answer | undefined} selected
 * @param {boolean} replacesPronouns
 */
export function filledText({ text, answers }, selected, replacesPronouns) {
  const fragment = new DocumentFragment();
  const mentions = selected?.mentions ?? [];
  let [written, next] = [0, 0];
  const writeUpTo = (/** @type {number} */ limit) => {
    for (; next < mentions.length && mentions[next].start < limit; next++) {
      const [from, to] = [Math.max(mentions[next].start, written), Math.min(mentions[next].end, limit)];
      if (from >= to) continue;
      fragment.append(text.slice(written, from), html("mark", {}, text.slice(from, to)));
      written = to;
    }
    fragment.append(text.slice(written, limit));
  };
  for (const answer of answers) {
    writeUpTo(answer.start);
    fragment.append(answerButton(answer, selected, replacesPronouns));
    written = answer.end;
  }
  writeUpTo(text.length);
  return fragment;
}
