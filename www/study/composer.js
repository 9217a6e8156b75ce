// A text field that remembers when each character was typed, so that a typed expression has a start time.

import { html } from "../shared/elements.js";
import { onEnter } from "../shared/enter.js";
import { clock } from "./clock.js";
import { button } from "./parts.js";
import { retime } from "./typing.js";

/** @import { Words } from "../shared/server.js" */
/** @import { Context } from "./context.js" */

/** @typedef {{ text: string, times: number[] }} Typed The times are those of `clock`, one for each UTF-16 unit. */

/** The most that the protocol can carry. */
const LONGEST_AGO_MS = 2 ** 32 - 1;
/** @type {Typed} */
const NOTHING = { text: "", times: [] };

/** JSON cannot carry half of a surrogate pair. @param {string} text */
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

/** The computer's clock may have been set back since an earlier page took the time. @param {number} time */
const msSince = (time) => Math.min(Math.max(clock() - time, 0), LONGEST_AGO_MS);

/**
 * @param {Context} context
 * @param {object} options
 * @param {string} options.placeholder
 * @param {string} options.label Of the button.
 * @param {(words: Words) => void} options.onSubmit
 * @param {() => void} [options.onType]
 */
export function composer({ draft, longestText }, { placeholder, label, onSubmit, onType }) {
  const field = html("textarea", { rows: 2, maxlength: longestText, placeholder, "aria-label": placeholder });
  /** @type {Typed} */
  let typed = draft.recall() ?? NOTHING;
  field.value = typed.text;

  /** @param {boolean} converts */
  function follow(converts) {
    typed = { text: field.value, times: retime(typed.text, typed.times, field.value, clock(), converts) };
    draft.keep(typed);
  }

  /** @param {Typed} replacement */
  function replace(replacement) {
    typed = replacement;
    field.value = typed.text;
    draft.keep(typed);
  }

  function submit() {
    follow(false);
    const start = typed.text.length - typed.text.trimStart().length;
    const text = wellFormed(typed.text.trim());
    // An IME can get past `maxlength`.
    field.setCustomValidity(text.length > longestText ? `${text.length} / ${longestText}` : "");
    field.focus();
    if (!text || !field.reportValidity()) return;
    onSubmit({ text, ago: typed.times.slice(start, start + text.length).map(msSince) });
  }

  field.addEventListener("input", (event) => {
    follow(event instanceof InputEvent && /Composition|Replacement/.test(event.inputType));
    onType?.();
  });
  onEnter(field, submit);
  return {
    element: html("fieldset", { class: "composer" }, field, button(label, submit, "primary")),
    clear: () => replace(NOTHING),
    /** Puts a message back, on a line above what is being typed. @param {Typed} message */
    putBack({ text, times }) {
      if (!typed.text) return replace({ text, times });
      replace({ text: `${text}\n${typed.text}`, times: [...times, times[times.length - 1], ...typed.times] });
    },
  };
}
