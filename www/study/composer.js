// A text field that remembers when each character was typed, so that a typed expression has a start time.

import { html } from "../shared/elements.js";
import { onEnter } from "../shared/enter.js";
import { button } from "./parts.js";
import { retime } from "./typing.js";

/** @import { Words } from "./protocol.js" */

/** JSON cannot carry half of a surrogate pair. @param {string} text */
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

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
  return html("fieldset", { class: "composer" }, field, button(label, submit, "primary"));
}
