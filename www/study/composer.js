// A text field that remembers when each character was typed, so that a typed expression has a start time.

import { html } from "../shared/elements.js";
import { onEnter } from "../shared/enter.js";
import { button } from "./parts.js";

/** @import { Words } from "./protocol.js" */

/** JSON cannot carry half of a surrogate pair. @param {string} text */
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

/**
 * The time of each UTF-16 unit of `after`, which an edit at `now` made of `before`. What replaces other text takes the
 * time at which that was begun, if `converts`: an IME turns みぎの into 右の long after the word was started.
 * @param {string} before
 * @param {number[]} times
 * @param {string} after
 * @param {number} now
 * @param {boolean} converts
 */
export function retime(before, times, after, now, converts) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const replaced = converts ? times.slice(head, before.length - tail) : [];
  const count = after.length - head - tail;
  // A converted phrase is spread over the keystrokes that it replaces, so its later words get later times.
  const added = Array.from(
    { length: count },
    (_, index) => replaced[Math.floor((index * replaced.length) / count)] ?? now,
  );
  return [...times.slice(0, head), ...added, ...times.slice(before.length - tail)];
}

/**
 * @param {object} options
 * @param {string} options.placeholder
 * @param {string} options.label Of the button.
 * @param {number} options.longest
 * @param {(words: Words) => void} options.onSubmit
 * @param {() => void} [options.onType]
 */
export function composer({ placeholder, label, longest, onSubmit, onType }) {
  const field = html("textarea", { rows: 2, maxlength: longest, placeholder, "aria-label": placeholder });
  let draft = { text: "", times: /** @type {number[]} */ ([]) };
  const follow = (/** @type {boolean} */ converts) => {
    draft = { text: field.value, times: retime(draft.text, draft.times, field.value, performance.now(), converts) };
  };
  field.addEventListener("input", (event) => {
    follow(event instanceof InputEvent && /Composition|Replacement/.test(event.inputType));
    onType?.();
  });
  const submit = () => {
    follow(false);
    const start = draft.text.length - draft.text.trimStart().length;
    const text = wellFormed(draft.text.trim());
    // An IME can get past `maxlength`.
    field.setCustomValidity(text.length > longest ? `${text.length} / ${longest}` : "");
    if (!text || !field.reportValidity()) return;
    const ago = draft.times.slice(start, start + text.length).map((time) => Math.round(performance.now() - time));
    field.value = "";
    follow(false);
    field.focus();
    onSubmit({ text, ago });
  };
  onEnter(field, submit);
  return { element: html("fieldset", { class: "composer" }, field, button(label, submit, "primary")), field };
}
